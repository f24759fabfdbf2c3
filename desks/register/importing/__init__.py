"""The guided imports, of players and of an opening list."""
