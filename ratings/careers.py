"""A player's past and prospects in one system."""

from typing import NamedTuple

from rating_engine.outlook import Outlook
from rating_engine.values import PlayerEntry, Result
from ratings.models import Approval, EventResult, RatingList, decode_result
from ratings.outlooks import outlooks_of
from ratings.replay.periods import Turn
from ratings.storage.lists import read_player_entries
from ratings.systems import Calendar


class PlayedEvent(NamedTuple):
    approval: Approval  # Its `event` is not loaded.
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
    calendar = Calendar(system)
    events = _played_events(player, calendar)
    entries = read_player_entries(player, calendar.lists)
    if not events and not entries:
        return None
    pending_lists = [played.approval.list_date for played in events if played.pending]
    outlook = outlooks_of(calendar, {player: pending_lists}).get(player)
    return Career(calendar, entries, events, outlook)


def _played_events(player: int, calendar: Calendar) -> list[PlayedEvent]:
    figures = dict(EventResult.objects.filter(player=player).values_list("approval", "figures"))
    if not figures:
        return []
    # By key alone, or SQLite would walk the index of all the system's events.
    approvals = Approval.objects.filter(pk__among=figures).defer("event_json")
    return [
        PlayedEvent(
            approval=approval,
            result=decode_result(figures[approval.pk]),
            pending=not calendar.is_issued(approval.list_date),
            provisional=calendar.is_provisional(approval.start),
        )
        for approval in sorted(approvals, key=Turn.of)
        if approval.system == calendar.system
    ]
