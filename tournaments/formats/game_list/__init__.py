"""Tables with a row for each game, such as the office's Excel template."""
