"""Template filters for players."""
