"""Calculates the lists that are due, one from another, without storing any or taking a lock."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max

from common.db.bulk import fetch_rows
from players.suspensions import everyone_suspended_on
from rating_engine.values import Adjustment, Entries, Result
from ratings.models import Approval, Revision
from ratings.replay.periods import TURN_COLUMNS, StoredPeriod, latest_date_by, players_of
from ratings.storage.adjustments import adjustments_by_list, stored_adjustments
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
from tournaments.amendments import Amendment


class DueList(NamedTuple):
    date: date
    results: dict[int, list[Result]]  # By event.
    entries: Entries
    previous: Entries  # Those of the list before.


class DueInputs(NamedTuple):
    """All that some due lists are made from. While it is equal, so are they."""

    dates: Sequence[date]
    # Neither revisions nor amendments are ever changed, so the last key stands for them all.
    last_revision: int | None
    last_amendment: int | None
    approvals: list[tuple[Any, ...]]
    adjustments: dict[date, dict[int, Adjustment]]
    suspended: list[set[int]]  # On each of the dates.


def read_due_inputs(calendar: Calendar, dates: Sequence[date]) -> DueInputs:
    system = calendar.system
    last_issued = calendar.latest.date if calendar.latest else date.min
    in_dates = {"list_date__gt": last_issued, "list_date__lte": dates[-1]}
    revisions = Revision.objects.filter(rating_list__system=system)
    amendments = Amendment.objects.filter(system=system)
    approvals = Approval.objects.filter(system=system, **in_dates).order_by("list_date", "pk")
    return DueInputs(
        dates=dates,
        last_revision=revisions.aggregate(last=Max("pk"))["last"],
        last_amendment=amendments.aggregate(last=Max("pk"))["last"],
        approvals=fetch_rows(approvals.values_list("event_json", *TURN_COLUMNS)),
        adjustments=adjustments_by_list(stored_adjustments(system).filter(**in_dates)),
        suspended=[everyone_suspended_on(day) for day in dates],
    )


def calculate_due_lists(calendar: Calendar, dates: Sequence[date]) -> Iterator[DueList]:
    """Yields the lists of `dates`, which are the next ones of the calendar."""
    needed = _players_needed_from(calendar, dates)
    previous: Entries = read_entries(calendar.latest)
    unissued: dict[date, Entries] = {}
    for day in dates:
        calculation = StoredPeriod(calendar, day, unissued).rate_all(previous)
        entries = calculation.period.close(day)
        # Years of whole lists would not fit in memory, so keep only what later events will read.
        unissued[day] = {player: entries[player] for player in needed[day] & entries.keys()}
        yield DueList(day, results=calculation.results, entries=entries, previous=previous)
        previous = entries


def _players_needed_from(calendar: Calendar, dates: Sequence[date]) -> dict[date, set[int]]:
    """Returns, for each list's date, the players of the events that begin while it is in force."""
    needed: dict[date, set[int]] = defaultdict(set)
    if len(dates) > 1:
        for event in StoredPeriod(calendar, dates[-1]).read_events().values():
            in_force = latest_date_by(dates, event.start)
            if in_force:
                needed[in_force] |= players_of(event)
    return needed
