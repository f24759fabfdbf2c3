"""The calculator: what a result would do to a rating."""
