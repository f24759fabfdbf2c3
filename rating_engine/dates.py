"""Counting years back from a date."""

from datetime import date
from functools import lru_cache


@lru_cache(maxsize=4096)
def years_before(day: date, years: int) -> date:
    """Returns the same day that many years earlier.

    On a list dated `day`, a player who last played before it has been idle that long (G11).
    """
    if (day.month, day.day) == (2, 29) and years % 4:
        day = day.replace(day=28)
    return day.replace(year=day.year - years)
