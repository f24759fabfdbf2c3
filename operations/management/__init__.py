"""Commands that run an office."""
