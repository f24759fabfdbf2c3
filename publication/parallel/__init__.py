"""A parallel run: comparing a list that was calculated elsewhere with the office's own."""
