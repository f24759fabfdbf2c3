"""Who is suspended on a day (rules G22). The actions are in `publication.suspending`."""

from collections.abc import Iterable
from datetime import date

from players.merged import kept_ids
from players.models import Suspension


def suspended_on(day: date, players: Iterable[int]) -> set[int]:
    """Returns those of these players' ids who are suspended on the day.

    A merged record's suspension holds for the record that was kept. It takes one query, unless
    a suspended record has been merged.
    """
    holding = Suspension.objects.filter(first_day__lte=day, last_day__gte=day)
    rows = holding.exclude(lifted_on__lte=day).values_list("player", "player__merged_into")
    merged_into = dict(rows)
    kept = kept_ids(target for target in merged_into.values() if target)
    return {*merged_into, *kept.values()}.intersection(players)
