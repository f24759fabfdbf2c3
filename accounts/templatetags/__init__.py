"""Template tags and filters about users, authorities and systems."""
