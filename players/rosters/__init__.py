"""Rosters: the players whom the coaches of a school or club may see."""
