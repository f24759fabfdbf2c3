"""Where many players stand in one system, in a fixed number of queries.

It withholds whatever their public pages do, since a coach is not staff.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.db.bulk import fetch_rows
from publication.disclosure import Disclosure
from rating_engine.outlook import Lapse, Outlook
from rating_engine.values import UNRATED, PlayerEntry
from ratings.models import Approval, EventResult
from ratings.outlooks import is_soon, outlooks_of
from ratings.replay.periods import Turn
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
from tournaments.models import Section
from tournaments.school_events import NAME_WITHHELD

WITHHELD = "withheld"


class LastPlayedEvent(NamedTuple):
    id: int
    name: str
    end: date


class RosterStanding(NamedTuple):
    """A player in one system."""

    system: str
    status: str  # On the latest list, or `WITHHELD`.
    rating: int | None
    pending_events: int
    outlook: Outlook | None  # None also while it rests on a withheld figure.
    last_event: LastPlayedEvent | None

    @property
    def expected(self) -> int | None:
        """The rating that pending events would give."""
        return self.outlook.expected.rating if self.outlook and self.pending_events else None

    @property
    def pending_change(self) -> int | None:
        return self.expected - self.rating if self.expected and self.rating else None

    @property
    def lapse(self) -> Lapse | None:
        has_rating = self.rating or self.expected
        return self.outlook.lapse if self.outlook and has_rating else None

    @property
    def lapses_soon(self) -> bool:
        return is_soon(self.lapse)


def standings_in(system: str, players: Collection[int]) -> dict[int, RosterStanding]:
    """Returns the standing of each player who has an entry or an event in the system."""
    calendar = Calendar(system)
    entries = read_entries(calendar.latest, players)
    events = _events_of(system, players)
    pending = {
        player: [each for each in events.get(player, []) if not calendar.is_issued(each.list_date)]
        for player in events.keys() | entries.keys()
    }
    pending_lists = {
        player: [approval.list_date for approval in approvals]
        for player, approvals in pending.items()
    }
    outlooks = outlooks_of(calendar, pending_lists)
    disclosure = Disclosure(calendar)
    withheld_results = _load_pending(disclosure, pending)
    last_events = _last_events(events)
    standings = {}
    for player, approvals in pending.items():
        entry = entries.get(player)
        is_withheld = disclosure.hides_entry(player, calendar.latest)
        hides_outlook = is_withheld or player in withheld_results
        standings[player] = RosterStanding(
            system=system,
            status=_status_of(entry, is_withheld),
            rating=entry.rating if entry and not is_withheld else None,
            pending_events=len(approvals),
            outlook=None if hides_outlook else outlooks.get(player),
            last_event=last_events.get(player),
        )
    return standings


def _status_of(entry: PlayerEntry | None, is_withheld: bool) -> str:
    if is_withheld:
        return WITHHELD
    return entry.status if entry else UNRATED


def _events_of(system: str, players: Collection[int]) -> dict[int, list[Approval]]:
    results = EventResult.objects.filter(player__among=players)
    rows = fetch_rows(results.values_list("player", "approval"))
    # By key alone, or SQLite would walk the index of all the system's events.
    approvals = Approval.objects.filter(pk__among={event for _player, event in rows})
    by_id = {each.pk: each for each in approvals.defer("event_json") if each.system == system}
    events = defaultdict(list)
    for player, event in rows:
        if event in by_id:
            events[player].append(by_id[event])
    return events


def _load_pending(disclosure: Disclosure, pending: Mapping[int, list[Approval]]) -> set[int]:
    """Loads the players and their opponents, and returns those with a withheld pending result."""
    if not disclosure.partly_signed:
        return set()
    approvals = {approval.pk: approval for events in pending.values() for approval in events}
    results = list(EventResult.objects.filter(approval__among=approvals))
    entrants: dict[int, dict[int, int | None]] = defaultdict(dict)
    for row in results:
        entrants[row.approval_id][row.no] = row.player_id
    disclosure.load({*pending, *(row.player_id for row in results if row.player_id)})
    return {
        row.player_id
        for row in results
        if row.player_id
        and row.player_id in pending
        and disclosure.hides_result(
            row.result, approvals[row.approval_id], entrants[row.approval_id]
        )
    }


def _last_events(events: Mapping[int, list[Approval]]) -> dict[int, LastPlayedEvent]:
    last = {
        player: max(approvals, key=lambda each: (each.end, Turn.of(each)))
        for player, approvals in events.items()
    }
    sections = Section.objects.filter(pk__among={approval.pk for approval in last.values()})
    # A school's own event would tell another club's coach where the child goes to school.
    names = dict(sections.exclude(NAME_WITHHELD).values_list("pk", "name"))
    unnamed = _("A school's or club's own event")
    return {
        player: LastPlayedEvent(approval.pk, names.get(approval.pk, unnamed), approval.end)
        for player, approval in last.items()
    }
