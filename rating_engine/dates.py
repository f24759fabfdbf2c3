"""Counting years back from a date."""

from datetime import date
from functools import lru_cache


@lru_cache(maxsize=4096)
def years_before(day: date, years: int) -> date:
    """A player is idle that many years on a list dated `day` if he last played before the date returned (G11)."""
    if (day.month, day.day) == (2, 29) and years % 4:
        day = day.replace(day=28)
    return day.replace(year=day.year - years)
