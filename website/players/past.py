"""What the public may know of a player's lists and events from before the opening list."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from ratings.models import PastRecord
from ratings.past.rows import past_rows_of
from website.players.public_career import WITHHELD, PublicCareer


class PastEntry(NamedTuple):
    """A player on one older list."""

    date: datetime.date
    rating: int | None
    games: int | None
    inactive: bool


class PastAppearance(NamedTuple):
    """A player in one older event."""

    name: str  # Empty for a school's or club's own event.
    start: datetime.date | None
    end: datetime.date
    games: int | None
    halves: int | None
    rank: int | None


class PublicPast(NamedTuple):
    """A player's past record in one system, latest first."""

    entries: list[PastEntry]
    events: list[PastAppearance]


def public_pasts(player_id: int, careers: Iterable[PublicCareer]) -> dict[str, PublicPast]:
    """Returns the player's past record, by system.

    Older ratings are left out while the player's first entry awaits sign-off, since the last of
    them may be that very figure (rules L5).
    """
    unsigned = {
        career.system
        for career in careers
        if career.entries and career.entries[-1].status == WITHHELD
    }
    pasts: dict[str, PublicPast] = defaultdict(lambda: PublicPast(entries=[], events=[]))
    for row in past_rows_of(player_id):
        if row.record__kind == PastRecord.Kind.EVENT:
            pasts[row.record__system].events.append(_appearance_in(row))
        elif row.record__system not in unsigned:
            entry = PastEntry(
                row.record__date, rating=row.rating, games=row.games, inactive=row.inactive
            )
            pasts[row.record__system].entries.append(entry)
    return dict(pasts)


def _appearance_in(row: Any) -> PastAppearance:
    return PastAppearance(
        name=row.record__name if row.record__is_name_public else "",
        start=row.record__start,
        end=row.record__date,
        games=row.games,
        halves=row.halves,
        rank=row.rank,
    )
