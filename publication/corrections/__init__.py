"""Changing the past: a request edits history's inputs, and one replay revises what follows."""
