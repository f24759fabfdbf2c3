"""Crosstables: a row for each player, and a column for each round or opponent."""
