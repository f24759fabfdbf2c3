"""The page on which the arbiter identifies the entrants."""
