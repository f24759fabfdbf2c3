"""The rules in words, one module a regulation."""
