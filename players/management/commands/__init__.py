"""The commands that import and export the register."""
