"""What comes next for some players of one system, in a fixed number of queries."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from django.utils import timezone

from rating_engine.outlook import Outlook, outlook
from ratings.replay.periods import StoredPeriod
from ratings.systems import Calendar

LAPSE_IS_SOON = timedelta(days=183)


def outlooks_of(
    calendar: Calendar, pending_lists: Mapping[int, Sequence[date]]
) -> dict[int, Outlook]:
    """Looks ahead to the list that takes each player's last pending event, or else the next.

    `pending_lists` has, by player, the dates of the lists that take their pending events.
    """
    if not pending_lists:
        return {}
    period = StoredPeriod(calendar).period_before(pending_lists.keys())
    next_date = calendar.next_date or calendar.list_for(timezone.localdate())
    outlooks = {}
    for player, dates in pending_lists.items():
        held = period.holdings.get(player)
        if held is not None:
            list_date = max(dates, default=next_date)
            listed = period.previous.get(player)
            outlooks[player] = outlook(calendar.timeline, listed, held, list_date)
    return outlooks
