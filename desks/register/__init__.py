"""The officers' pages for the register of players."""
