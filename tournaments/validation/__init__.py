"""The checks on a report. They return findings and change nothing."""
