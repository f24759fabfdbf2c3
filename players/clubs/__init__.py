"""Schools and clubs, and who has played for them. None of it is public."""
