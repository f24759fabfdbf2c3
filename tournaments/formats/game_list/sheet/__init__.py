"""Finds the parts of a sheet of games, and reads their cells."""
