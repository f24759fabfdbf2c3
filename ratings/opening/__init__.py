"""The opening list that starts a system: reading it from a file, and storing it."""
