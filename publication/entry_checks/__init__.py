"""Checks an entry list against a rating limit, an age limit and suspensions."""
