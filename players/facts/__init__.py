"""The facts in a record, and how people write them."""
