"""The page of a tournament that has several sections."""
