"""Works out a system's whole history in memory, under any rules. It stores nothing."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from common.db.bulk import fetch_rows
from rating_engine.values import Entries, Result
from ratings.models import Approval, EventResult, RatingList
from ratings.opening.assumptions import assumed_anew
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
from tournaments.amendments import timeline_of


class RecalculatedList(NamedTuple):
    """A list as the games give it, or the events that are on no list yet."""

    rating_list: RatingList | None  # None for the pending events.
    results: dict[int, list[Result]]  # By event, in the order in which they count.
    entries: Entries  # Empty for the pending events.


def recalculate_history(calendar: Calendar, since: date = date.min) -> Iterator[RecalculatedList]:
    """Yields every issued list, oldest first, and last the pending events.

    The rules are the calendar's, so `Calendar(system, timeline)` tries other amendments. Lists
    dated before `since` are taken as they are stored, and are not yielded.
    """
    lists = [each for each in calendar.lists if each.date >= since]
    needed = _players_of_late_events(calendar)
    # Years of whole lists would not fit in memory, so this keeps only what later events read.
    earlier: dict[date, Entries] = {}
    entries: Entries = read_entries(calendar.before(since))
    for rating_list in lists:
        if rating_list.is_opening:
            results = {}
            entries = _opening_entries(calendar, rating_list)
        else:
            calculation = StoredPeriod(calendar, rating_list.date, earlier).rate_all(entries)
            results = calculation.results
            entries = calculation.period.close(rating_list.date)
        kept_players = needed[rating_list] & entries.keys()
        earlier[rating_list.date] = {player: entries[player] for player in kept_players}
        yield RecalculatedList(rating_list, results, entries)
    pending = StoredPeriod(calendar, None, earlier).rate_all(entries)
    yield RecalculatedList(None, pending.results, entries={})


def _opening_entries(calendar: Calendar, opening: RatingList) -> Entries:
    """Returns the opening list, with the dates that it assumes under the calendar's rules (G15)."""
    day = opening.date
    stored_under = timeline_of(calendar.system)
    return assumed_anew(read_entries(opening), stored_under, day, calendar.timeline, day)


def _players_of_late_events(calendar: Calendar) -> dict[RatingList | None, set[int]]:
    """Returns, by the list in force, the players of events that count after a newer list (G5)."""
    in_force = {}
    approvals = Approval.objects.filter(system=calendar.system)
    for event, start, list_date in fetch_rows(approvals.values_list("pk", "start", "list_date")):
        if calendar.in_force(start) != calendar.before(list_date):
            in_force[event] = calendar.in_force(start)
    needed = defaultdict(set)
    entrants = EventResult.objects.filter(approval__among=in_force).exclude(player=None)
    for event, player in fetch_rows(entrants.values_list("approval", "player")):
        needed[in_force[event]].add(player)
    return needed
