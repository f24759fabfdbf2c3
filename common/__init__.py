"""Plumbing that knows nothing of ratings."""
