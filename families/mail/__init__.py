"""The e-mail that a family can ask for."""
