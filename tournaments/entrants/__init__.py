"""Identifying the entrants: deciding which player in the register each one is."""
