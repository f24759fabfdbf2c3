"""Reads and writes the adjustments that stand (rules V5)."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date, timedelta

from django.db.models import QuerySet

from common.db.bulk import fetch_rows, insert_rows, refresh_statistics
from players.edition import once_per_edition
from rating_engine.values import Adjustment
from ratings.models import ListAdjustment
from ratings.systems import Calendar

# By the list's date, and then by player. None says that the player has no adjustment on that list.
AdjustmentsByList = Mapping[date, Mapping[int, Adjustment | None]]


def stored_adjustments(
    system: str, players: Collection[int] | None = None
) -> QuerySet[ListAdjustment]:
    """Returns a system's adjustments: everyone's, or these players'."""
    rows = ListAdjustment.objects.filter(system=system)
    return rows if players is None else rows.filter(player__among=players)


def adjustments_by_list(rows: QuerySet[ListAdjustment]) -> dict[date, dict[int, Adjustment]]:
    """Returns these rows of one system by the list's date, earliest first, and then by player."""
    columns = rows.order_by("list_date").values_list("list_date", "player", "rating", "female")
    by_list: dict[date, dict[int, Adjustment]] = defaultdict(dict)
    for list_date, player, rating, female in fetch_rows(columns):
        by_list[list_date][player] = Adjustment(rating, bool(female))
    return dict(by_list)


def read_adjustments(
    system: str, after: date, through: date, players: Collection[int] | None = None
) -> dict[int, Adjustment]:
    """Returns the adjustments of a period, by player.

    One that was made for a coming list passes to the next, if that list is never issued.
    """
    rows = stored_adjustments(system, players).filter(list_date__gt=after, list_date__lte=through)
    adjustments: dict[int, Adjustment] = {}
    for of_one_list in adjustments_by_list(rows).values():
        adjustments |= of_one_list
    return adjustments


def write_adjustments(
    system: str, list_date: date, adjustments: Mapping[int, Adjustment | None]
) -> None:
    """Replaces these players' adjustments on one list."""
    stored_adjustments(system, adjustments).filter(list_date=list_date).delete()
    rows = [
        (system, list_date, player, adjustment.rating, adjustment.female)
        for player, adjustment in adjustments.items()
        if adjustment
    ]
    insert_rows(ListAdjustment, ("system", "list_date", "player_id", "rating", "female"), rows)
    refresh_statistics(len(rows), ListAdjustment)


def first_coming_adjustments(calendar: Calendar, players: Collection[int]) -> dict[int, date]:
    """Returns the date of the first unissued list that adjusts each player, if any does."""
    after = calendar.latest.date if calendar.latest else date.min
    if not _has_adjustments_after(calendar.system, after):
        return {}
    rows = stored_adjustments(calendar.system).filter(player__among=players, list_date__gt=after)
    first_days = dict(rows.order_by("-list_date").values_list("player", "list_date"))
    return {player: calendar.list_for(day - timedelta(1)) for player, day in first_days.items()}


@once_per_edition
def _has_adjustments_after(system: str, day: date) -> bool:
    return stored_adjustments(system).filter(list_date__gt=day).exists()
