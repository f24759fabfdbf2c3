"""A list as a picture, as a table to paste, and as a frame for another website."""
