"""What comes next for some players of one system, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta

from django.utils import timezone

from rating_engine.outlook import Lapse, Outlook, outlook
from ratings.replay.periods import StoredPeriod
from ratings.storage.adjustments import first_coming_adjustments
from ratings.systems import Calendar

LAPSE_IS_SOON = timedelta(days=183)


def is_soon(lapse: Lapse | None) -> bool:
    """Says whether a lapse is near enough to warn of."""
    return lapse is not None and lapse.play_by - timezone.localdate() < LAPSE_IS_SOON


def outlooks_of(
    calendar: Calendar,
    pending_lists: Mapping[int, Sequence[date]],
    open_period: Callable[[Calendar, date | None], StoredPeriod] = StoredPeriod,
) -> dict[int, Outlook]:
    """Looks ahead to the list that takes each player's last pending event, or else the next.

    `pending_lists` has, by player, the dates of the lists that take their pending events.
    """
    if not pending_lists:
        return {}
    next_date = calendar.next_date or calendar.list_for(timezone.localdate())
    list_dates = {player: max(dates, default=next_date) for player, dates in pending_lists.items()}
    adjusted = first_coming_adjustments(calendar, list_dates.keys())
    # Later lists carry on from an adjustment, so the outlook stops at the list that has one.
    players_by_stop: dict[date | None, list[int]] = defaultdict(list)
    for player, list_date in list_dates.items():
        stops = player in adjusted and adjusted[player] <= list_date
        players_by_stop[adjusted[player] if stops else None].append(player)
    outlooks = {}
    for stop, players in players_by_stop.items():
        period = open_period(calendar, stop).period_before(players)
        for player in period.holdings.keys() & players:
            outlooks[player] = outlook(
                calendar.timeline,
                period.previous.get(player),
                period.holdings[player],
                stop or list_dates[player],
                period.adjustments.get(player),
            )
    return outlooks
