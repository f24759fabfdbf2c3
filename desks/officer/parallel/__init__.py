"""The pages of a parallel run."""
