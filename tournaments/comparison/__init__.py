"""Compares two versions of a report."""
