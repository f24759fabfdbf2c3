"""A revision's checksum and head counts, kept up to date at the cost of the entries that change.

The checksum is the sum, modulo 2²⁵⁶, of the SHA-256 of each printed entry as `id,status,rating,games,last_played`.
"""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from typing import Any, NamedTuple

from common.db.bulk import fetch_rows
from players.models import Player
from rating_engine.values import ACTIVE, INACTIVE, REMOVED, PlayerEntry
from ratings.models import Revision

PRINTED = (ACTIVE, INACTIVE, REMOVED)
Changes = dict[int, tuple[PlayerEntry | None, PlayerEntry | None]]  # By player: before and after.


class Printed(NamedTuple):
    """What a list prints of an entry: the first four fields of its `PlayerEntry`."""

    status: str
    rating: int | None
    games: int
    last_played: date

    @classmethod
    def of(cls, standing: PlayerEntry | None) -> "Printed | None":
        return cls(*standing[:4]) if standing else None


def printed(changes: Changes) -> Changes:
    """Those that alter what a list prints. An entry that it does not print becomes None."""
    visible: Changes = {}
    for player, (before, after) in changes.items():
        before = before if before and before[0] in PRINTED else None
        after = after if after and after[0] in PRINTED else None
        if (before and before[:4]) != (after and after[:4]):
            visible[player] = before, after
    return visible


class Tally:
    def __init__(self) -> None:
        self.total = 0
        self.statuses: Counter[Any] = Counter()
        self.ratings: Counter[Any] = Counter()

    @classmethod
    def of(cls, revision: Revision) -> "Tally":
        tally = cls()
        tally.total = int(revision.checksum, 16)
        tally.statuses.update({status: getattr(revision, status) for status in PRINTED})
        tally.ratings.update(dict(revision.counts))
        return tally

    def apply(self, changes: Changes, numbers: Mapping[int, str] | None = None) -> None:
        """`changes` must have come through `printed`."""
        if numbers is None:
            numbers = dict(
                fetch_rows(Player.objects.filter(pk__among=changes).values_list("pk", "number"))
            )
        self._add(
            -1, {numbers.get(player): before for player, (before, _) in changes.items() if before}
        )
        self._add(
            1, {numbers.get(player): after for player, (_, after) in changes.items() if after}
        )

    def _add(self, sign: int, entries: Mapping[str | None, PlayerEntry]) -> None:
        lines = (
            f"{number},{status},{'' if rating is None else rating},{games},{last_played.isoformat()}"
            for number, (status, rating, games, last_played, _, _, _, _, _) in entries.items()
        )
        self.total += sign * sum(int.from_bytes(sha256(line.encode()).digest()) for line in lines)
        statuses = Counter([entry.status for entry in entries.values()])
        ratings = Counter([entry.rating for entry in entries.values() if entry.status == ACTIVE])
        for totals, counted in (self.statuses, statuses), (self.ratings, ratings):
            totals.update({key: sign * count for key, count in counted.items()})

    def as_fields(self) -> dict[str, Any]:
        counts = sorted(
            ([rating or 0, count] for rating, count in self.ratings.items() if count), reverse=True
        )
        totals = {status: self.statuses[status] for status in PRINTED}
        return {"checksum": f"{self.total % 2**256:064x}", "counts": counts, **totals}
