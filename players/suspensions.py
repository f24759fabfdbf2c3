"""Who is suspended on a day, and whose games are annulled (rules G22).

The actions are in `publication.suspending` and `publication.corrections.suspensions`.
"""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db.models import QuerySet

from players.merged import kept_ids
from players.models import Annulment, Suspension


def suspended_on(day: date, players: Iterable[int]) -> set[int]:
    """Returns those of these players' ids who are suspended on the day."""
    return everyone_suspended_on(day).intersection(players)


def everyone_suspended_on(day: date) -> set[int]:
    holding = Suspension.objects.filter(first_day__lte=day, last_day__gte=day)
    return _held_by(holding.exclude(lifted_on__lte=day))


def annulled_on(day: date, players: Iterable[int]) -> set[int]:
    """Returns those of these players' ids whose games are annulled in events that start then."""
    holding = Annulment.objects.filter(first_day__lte=day, last_day__gte=day)
    return _held_by(holding).intersection(players)


def _held_by(decisions: QuerySet[Any]) -> set[int]:
    """A decision on a merged record holds for the record that was kept.

    It takes one query, unless such a record has been merged.
    """
    merged_into = dict(decisions.values_list("player", "player__merged_into"))
    kept = kept_ids(target for target in merged_into.values() if target)
    return {*merged_into, *kept.values()}
