"""The last-played date that an opening list assumes for a row without one (rules G15)."""

from datetime import date, timedelta

from rating_engine.dates import years_before
from rating_engine.timeline import Timeline
from rating_engine.values import ACTIVE, INACTIVE, Entries, PlayerEntry

# An inactive row's years, in a system where nobody lapses.
USUAL_IDLE_YEARS = 2


def assumed_last_played(timeline: Timeline, list_date: date, *, inactive: bool) -> date:
    """Returns a day that keeps the row's status."""
    if inactive:
        idle_years = timeline.on(list_date).idle_years or USUAL_IDLE_YEARS
        return years_before(list_date, idle_years) - timedelta(days=1)
    return list_date


def assumed_anew(
    entries: Entries, old_timeline: Timeline, old_day: date, timeline: Timeline, day: date
) -> dict[int, PlayerEntry]:
    """Returns an opening list's entries as they would be under other rules or another date.

    A date counts as assumed if it is the very one that G15 gives, and is not marked as given.
    """
    moved = dict(entries)
    for status in (ACTIVE, INACTIVE):
        old = assumed_last_played(old_timeline, old_day, inactive=status == INACTIVE)
        new = assumed_last_played(timeline, day, inactive=status == INACTIVE)
        if old == new:
            continue
        for player, entry in entries.items():
            is_assumed = entry.last_played == old and not entry.memory.has_given_date
            if entry.status == status and is_assumed:
                moved[player] = entry.replace(last_played=new)
    return moved
