"""The pages on which the national office keeps the past record."""
