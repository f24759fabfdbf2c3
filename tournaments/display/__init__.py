"""A report laid out for pages and paperwork."""
