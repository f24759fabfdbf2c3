"""A family's way in: its private link, its consent, its requests and its mail."""
