"""A player's past and prospects in one system."""

from typing import NamedTuple

from django.utils import timezone

from rating_engine.outlook import Outlook, outlook
from rating_engine.values import PlayerEntry, Result
from ratings.models import Approval, EventResult, RatingList, decode_result
from ratings.replay.periods import StoredPeriod, Turn
from ratings.storage.adjustments import first_coming_adjustment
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
    return Career(calendar, entries, events, _outlook(player, calendar, events))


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


def _outlook(player: int, calendar: Calendar, events: list[PlayedEvent]) -> Outlook | None:
    period = StoredPeriod(calendar).period_before([player])
    held = period.holdings.get(player)
    if held is None:
        return None
    pending_lists = [played.approval.list_date for played in events if played.pending]
    if pending_lists:
        list_date = max(pending_lists)
    else:
        list_date = calendar.next_date or calendar.list_for(timezone.localdate())

    # Later lists carry on from an adjustment, so the outlook stops at the list that has one.
    adjusted = first_coming_adjustment(calendar, player, through=list_date)
    if adjusted:
        list_date = adjusted
        period = StoredPeriod(calendar, list_date).period_before([player])
        held = period.holdings.get(player)
        if held is None:
            return None
    listed = period.previous.get(player)
    return outlook(calendar.timeline, listed, held, list_date, period.adjustments.get(player))
