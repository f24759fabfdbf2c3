"""Seeding lists for pairing programs."""
