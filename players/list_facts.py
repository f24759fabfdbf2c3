"""A log of whose sex, birth year, title or home has changed: the facts that lists are filtered by.

With it, a process keeps its copy of those facts right without reading the whole register again.
Writers hold the register's lock, so rows are committed in the order of their keys.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from players.models import ListFactsEdit

LIST_FACTS = frozenset({"sex", "birth", "title", "home_id"})


class LogMark(NamedTuple):
    """One row of the log."""

    key: int
    token: int


def log_edit(player_ids: Iterable[int]) -> None:
    """Notes that these players' facts may have changed."""
    players = sorted(player_ids)
    if players:
        ListFactsEdit.objects.create(players=players)


def log_new_players() -> None:
    """Notes that the register has grown. A copy sees for itself which keys it lacks."""
    ListFactsEdit.objects.create(players=None)


def latest_mark() -> LogMark | None:
    return _last_of(ListFactsEdit.objects.all())


def latest_edit() -> LogMark | None:
    """Returns the last row that is about players who may be on a list already."""
    return _last_of(ListFactsEdit.objects.filter(players__isnull=False))


def is_in_log(mark: LogMark) -> bool:
    return ListFactsEdit.objects.filter(pk=mark.key, token=mark.token).exists()


def edited_since(mark: LogMark) -> set[int]:
    later = ListFactsEdit.objects.filter(pk__gt=mark.key).values_list("players", flat=True)
    return {player for players in later for player in players or ()}


def _last_of(rows: QuerySet[ListFactsEdit]) -> LogMark | None:
    last = rows.values_list("pk", "token").last()
    return LogMark(*last) if last else None
