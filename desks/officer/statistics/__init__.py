"""The officer's own copy of the annual report, and the health of the ratings."""
