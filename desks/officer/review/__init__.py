"""Reviewing submitted reports, one at a time or several together."""
