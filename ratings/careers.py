"""A player's past and prospects in one system."""

from typing import NamedTuple

from django.utils import timezone

from rating_engine.outlook import Outlook, outlook
from rating_engine.values import PlayerEntry, Result
from ratings.models import Approval, EventResult, RatingList, decode_result
from ratings.replay.periods import StoredPeriod, Turn
from ratings.storage.lists import standings_of
from ratings.systems import Calendar


class PlayedEvent(NamedTuple):
    approval: Approval  # Its `event` is not loaded.
    result: Result
    pending: bool
    provisional: bool


class Career(NamedTuple):
    calendar: Calendar
    standings: dict[RatingList, PlayerEntry]  # Oldest first.
    events: list[PlayedEvent]  # In the order in which they count.
    outlook: (
        Outlook | None
    )  # For the list that will take the last of his pending events, or else the next.

    @property
    def current(self) -> PlayerEntry | None:
        return self.standings.get(self.calendar.latest) if self.calendar.latest else None


def record_of(player: int, system: str) -> Career | None:
    """None if the system has never had him."""
    calendar = Calendar(system)
    figures = dict(EventResult.objects.filter(player=player).values_list("approval", "figures"))
    approvals = Approval.objects.filter(pk__among=figures).defer("event_json") if figures else []
    events = []
    for approval in sorted((each for each in approvals if each.system == system), key=Turn.of):
        pending, provisional = (
            not calendar.is_issued(approval.list_date),
            calendar.is_provisional(approval.start),
        )
        events.append(
            PlayedEvent(approval, decode_result(figures[approval.pk]), pending, provisional)
        )
    standings = standings_of(player, calendar.lists)
    if not events and not standings:
        return None

    period = StoredPeriod(calendar).as_far_as([player])
    ahead = None
    if held := period.holdings.get(player):
        dates = [each.approval.list_date for each in events if each.pending]
        list_date = (
            max(dates) if dates else calendar.next_date or calendar.list_for(timezone.localdate())
        )
        ahead = outlook(calendar.rulebook, period.previous.get(player), held, list_date)
    return Career(calendar, standings, events, ahead)
