"""Lists and the register as arrays, from which public pages filter and rank. None holds a name."""
