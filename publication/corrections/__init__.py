"""Changing the past. A request edits history's inputs; one replay then revises whatever follows from them."""
