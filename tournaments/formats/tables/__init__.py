"""What the readers of crosstables and of tables of games share."""
