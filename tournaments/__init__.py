"""Tournaments, the reports sent in for them, and the checks that come before approval."""
