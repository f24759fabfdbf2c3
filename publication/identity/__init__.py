"""Setting the office's identity, and preparing its logo and seal."""
