"""Runs the engine over stored history, and stores what changes."""
