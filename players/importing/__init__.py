"""Reading a table of players into the register, and writing the register out."""
