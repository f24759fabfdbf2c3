"""The desk's side of families: cards, links and requests."""
