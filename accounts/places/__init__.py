"""The tree of authorities: its official divisions, levels and paths."""
