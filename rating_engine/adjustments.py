"""Puts an officer's decision in place of what a list calculated for a player (V5)."""

from datetime import date

from rating_engine.new_entries import memory_after, rule_to_show
from rating_engine.rulebook import Rulebook
from rating_engine.values import REMOVED, UNRATED, Adjustment, PlayerEntry, Working

ADJUSTED = "adjusted"  # The rule of an adjusted entry, unless one of the list's tests then applies.
ASSUMED_GAMES = 30  # For a player whose count the office does not know (G15).
NO_WORKING = Working(origin="", start=None, change=0, games=0, rounded=None)


def adjusted_entry(
    rulebook: Rulebook,
    before: PlayerEntry | None,
    calculated: PlayerEntry | None,
    adjustment: Adjustment,
    list_date: date,
) -> PlayerEntry | None:
    """Returns a player's entry as adjusted.

    `before` is the entry on the list before, and `calculated` is what the new list would have.
    """
    if adjustment.rating is None:
        return _removed(calculated, adjustment, list_date) if calculated else None

    entry = calculated or PlayerEntry(
        status=UNRATED, rating=None, games=0, last_played=list_date, female=adjustment.female
    )
    working = _working_of(entry)
    has_been_rated = working.rounded is not None or entry.memory.tested is not None
    verdict = rulebook.judge(adjustment.rating, entry.female, entry.last_played, list_date)
    has_played = before is None or entry.last_played > before.last_played
    return entry.replace(
        status=verdict.status,
        rating=verdict.rating,
        games=entry.games if has_been_rated else ASSUMED_GAMES,
        rule=rule_to_show(verdict, before, has_played) or ADJUSTED,
        memory=memory_after(entry.memory, verdict, adjustment.rating),
        working=working.replace(adjustment=adjustment),
    )


def _removed(entry: PlayerEntry, adjustment: Adjustment, list_date: date) -> PlayerEntry:
    """Takes the rating away, and remembers the calculated Rn for a player who resumes (G8)."""
    working = _working_of(entry)
    if working.rounded is None:  # A later correction may leave no rating to remove.
        return entry
    first = entry.memory.first
    if first and first.until is None:
        first = first.replace(until=list_date)
    return entry.replace(
        status=REMOVED,
        rating=None,
        rule=ADJUSTED,
        memory=entry.memory.replace(tested=working.rounded, first=first),
        working=working.replace(adjustment=adjustment),
    )


def _working_of(entry: PlayerEntry) -> Working:
    """Returns the entry's working, making one up for an entry that is only carried forward."""
    if entry.working:
        return entry.working
    if entry.rating is None:
        return NO_WORKING
    return Working(origin="list", start=entry.rating, change=0, games=0, rounded=entry.rating)
