"""Removes everything that identifies a player, and moves no figure."""
