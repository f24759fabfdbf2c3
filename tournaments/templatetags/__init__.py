"""Template filters about tournaments."""
