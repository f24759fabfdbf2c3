"""A player's past and prospects in each system."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet

from common.db.prepared import PreparedQuery
from rating_engine.outlook import Outlook
from rating_engine.values import Entries, PlayerEntry, Result
from ratings.models import EventResult, RatingList, decode_result
from ratings.outlooks import outlooks_of
from ratings.replay.periods import TURN_COLUMNS, StoredPeriod, Turn
from ratings.storage.lists import read_player_entries
from ratings.systems import Calendar, shared_calendar


class PlayedEvent(NamedTuple):
    turn: Turn
    result: Result
    pending: bool
    provisional: bool


class Career(NamedTuple):
    calendar: Calendar
    entries: dict[RatingList, PlayerEntry]  # Oldest first.
    events: list[PlayedEvent]  # In the order in which they count.
    outlook: Outlook | None  # For the list that takes the last pending event, or else the next.

    @property
    def current(self) -> PlayerEntry | None:
        """The entry on the latest list."""
        return self.entries.get(self.calendar.latest) if self.calendar.latest else None


def career_of(player: int, system: str) -> Career | None:
    """Returns a player's career, or None if the system has no entry or event of theirs."""
    return next(iter(careers_of(player, [system])), None)


def careers_of(player: int, systems: Iterable[str]) -> list[Career]:
    """Returns a player's careers in those of the systems that have an entry or event of theirs."""
    calendars = {system: shared_calendar(system) for system in systems}
    events = _played_events(player, calendars)
    lists = [rating_list for calendar in calendars.values() for rating_list in calendar.lists]
    entries: dict[str, dict[RatingList, PlayerEntry]] = defaultdict(dict)
    for rating_list, entry in read_player_entries(player, lists).items():
        entries[rating_list.system][rating_list] = entry
    return [
        _with_outlook(player, Career(calendar, entries[system], events[system], outlook=None))
        for system, calendar in calendars.items()
        if entries[system] or events[system]
    ]


@PreparedQuery
def _result_rows(player: int) -> QuerySet[EventResult, Any]:
    turn_columns = [f"approval__{column}" for column in TURN_COLUMNS]
    results = EventResult.objects.filter(player=player)
    return results.values_list("approval__system", "figures", *turn_columns)


def _played_events(player: int, calendars: dict[str, Calendar]) -> dict[str, list[PlayedEvent]]:
    """Returns the player's events by system, in the order in which they count."""
    events: dict[str, list[PlayedEvent]] = {system: [] for system in calendars}
    for system, figures, *turn_fields in _result_rows(player):
        if system in calendars:
            turn = Turn(*turn_fields)
            played = PlayedEvent(
                turn=turn,
                result=decode_result(figures),
                pending=not calendars[system].is_issued(turn.list_date),
                provisional=calendars[system].is_provisional(turn.start),
            )
            events[system].append(played)
    for of_one_system in events.values():
        of_one_system.sort(key=lambda played: played.turn)
    return events


def _with_outlook(player: int, career: Career) -> Career:
    pending_lists = [played.turn.list_date for played in career.events if played.pending]
    open_period = partial(_CareerPeriod, career)
    outlooks = outlooks_of(career.calendar, {player: pending_lists}, open_period)
    return career._replace(outlook=outlooks.get(player))


class _CareerPeriod(StoredPeriod):
    """A coming period for one player, whose entries and results have been read already."""

    def __init__(self, career: Career, calendar: Calendar, list_date: date | None) -> None:
        super().__init__(calendar, list_date)
        self.career = career

    def _read_results(self, players: Collection[int]) -> dict[Turn, list[Result]]:
        return {
            played.turn: [played.result]
            for played in self.career.events
            if self._includes(self.calendar.system, played.turn)
        }

    def _read_previous(self, players: Collection[int]) -> Entries:
        entry = self.career.entries.get(self.previous_list) if self.previous_list else None
        return dict.fromkeys(players, entry) if entry else {}
