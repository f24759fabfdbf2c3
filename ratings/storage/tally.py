"""A revision's checksum, head counts and ranks.

The checksum is the sum, modulo 2²⁵⁶, of the SHA-256 of each listed entry, written as
`id,status,rating,games,last_played`. Being a sum, it is updated from the changed entries alone.
"""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from operator import attrgetter
from typing import Any

from common.db.bulk import fetch_rows
from players.models import Player
from rating_engine.values import ACTIVE, INACTIVE, REMOVED, PlayerEntry
from rating_engine.values.base import Value
from ratings.models import Revision

# A list shows these, in this order. It stores other entries only to remember them.
LISTED_STATUSES = (ACTIVE, INACTIVE, REMOVED)

# Each player's entry before and after a change. None is no entry.
EntryChanges = dict[int, tuple[PlayerEntry | None, PlayerEntry | None]]


class EntryFigures(Value, frozen=True):
    """The part of an entry that a list shows and its checksum covers.

    Corrections store it as a JSON array, so the order of its fields is fixed.
    """

    status: str
    rating: int | None
    games: int
    last_played: date

    @classmethod
    def of(cls, entry: PlayerEntry | None) -> "EntryFigures | None":
        return cls(*_figures_of(entry)) if entry else None


_figures_of = attrgetter(*EntryFigures.__struct_fields__)


def visible_changes(changes: EntryChanges) -> EntryChanges:
    """Returns the changes that alter what a list shows. An entry that is not listed is None."""
    visible: EntryChanges = {}
    for player, (before, after) in changes.items():
        before = _if_listed(before)
        after = _if_listed(after)
        if before and after and _figures_of(before) == _figures_of(after):
            continue
        if before or after:
            visible[player] = (before, after)
    return visible


def _if_listed(entry: PlayerEntry | None) -> PlayerEntry | None:
    return entry if entry and entry.status in LISTED_STATUSES else None


def rank_ratings(players_by_rating: Mapping[int, int]) -> dict[int, int]:
    """Returns each rating's rank, given how many players have it. Equals share a rank (G16)."""
    rank_of = {}
    players_ahead = 0
    for rating in sorted(players_by_rating, reverse=True):
        rank_of[rating] = players_ahead + 1
        players_ahead += players_by_rating[rating]
    return rank_of


class Tally:
    """The running checksum and head counts of a list's entries."""

    def __init__(self, checksum: str = "0") -> None:
        self.hash_sum = int(checksum, 16)
        self.players_by_status: Counter[str] = Counter()
        self.active_by_rating: Counter[int] = Counter()

    @classmethod
    def of(cls, revision: Revision) -> "Tally":
        tally = cls(revision.checksum)
        for status in LISTED_STATUSES:
            tally.players_by_status[status] = getattr(revision, status)
        tally.active_by_rating.update(dict(revision.counts))
        return tally

    @property
    def checksum(self) -> str:
        return f"{self.hash_sum % 2**256:064x}"

    def apply(self, changes: EntryChanges, numbers: Mapping[int, str] | None = None) -> None:
        """Counts those of the changes that a list shows. Players' `numbers` save a query."""
        visible = visible_changes(changes)
        if numbers is None:
            players = Player.objects.filter(pk__among=visible)
            numbers = dict(fetch_rows(players.values_list("pk", "number")))
        for player, (before, after) in visible.items():
            number = numbers.get(player, "")  # `verify` may meet an entry whose player is gone.
            if before:
                self.add(number, before, times=-1)
            if after:
                self.add(number, after)

    def add(self, number: str, entry: PlayerEntry | EntryFigures, times: int = 1) -> None:
        """Counts one listed entry. With `times=-1` it takes the entry away."""
        rating = "" if entry.rating is None else entry.rating
        line = f"{number},{entry.status},{rating},{entry.games},{entry.last_played.isoformat()}"
        self.hash_sum += times * int.from_bytes(sha256(line.encode()).digest())
        self.players_by_status[entry.status] += times
        if entry.status == ACTIVE:
            self.active_by_rating[entry.rating or 0] += times

    def as_fields(self) -> dict[str, Any]:
        """Returns the fields in which a `Revision` stores the tally."""
        counts = [[rating, count] for rating, count in self.active_by_rating.items() if count]
        totals = {status: self.players_by_status[status] for status in LISTED_STATUSES}
        return {"checksum": self.checksum, "counts": sorted(counts, reverse=True), **totals}
