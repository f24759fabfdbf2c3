"""Uploading result files."""
