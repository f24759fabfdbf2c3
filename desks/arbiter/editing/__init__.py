"""Editing a draft's entrants and games on screen."""
