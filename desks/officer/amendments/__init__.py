"""The pages on which the national office tries and amends a system's parameters."""
