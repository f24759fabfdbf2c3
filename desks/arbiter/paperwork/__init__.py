"""What an arbiter prints, downloads or attaches."""
