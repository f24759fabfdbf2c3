"""Reviewing a submitted report, and approving it."""
