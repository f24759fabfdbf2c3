"""The JSON report, which is the office's own format."""
