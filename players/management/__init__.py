"""The command line of the register."""
