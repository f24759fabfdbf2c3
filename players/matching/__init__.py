"""Telling who is who: entrants against the register, and records against each other."""
