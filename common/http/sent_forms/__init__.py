"""A form that is sent twice acts once, and both sendings get the same reply."""
