"""Renaming, re-levelling and merging authorities. None of them changes which ratings are public."""
