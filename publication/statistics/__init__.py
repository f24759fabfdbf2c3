"""The annual report and the health of the ratings: totals, which hold no names."""
