"""The report of the world draughts federation, FMJD. It is read as a crosstable."""
