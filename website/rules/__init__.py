"""The public pages that state each system's rules."""
