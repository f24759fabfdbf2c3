"""Entries that a list carries without a row of its own.

A list does not show a player who has no rating, but it remembers them (D9, G8). That entry is
stored only when it changes. Where a list has no row for a player, it *carries* the player's last
row without a rating, from the lists since its `carries_from`. A list that has no such date has a
row for everyone.
"""

from collections.abc import Collection
from datetime import date

from common.db.bulk import fetch_rows
from rating_engine.values import UNRATED, Entries, PlayerEntry
from ratings.models import ListEntry, RatingList
from ratings.storage.entry_rows import ROW_COLUMNS, decode_entry, player_of


def carried_from(entry: PlayerEntry) -> PlayerEntry:
    """Returns what later lists carry of an entry that has no rating."""
    if entry.status == ListEntry.ABSENT:
        return entry
    return PlayerEntry(
        status=UNRATED,
        rating=None,
        games=entry.games,
        last_played=entry.last_played,
        female=entry.female,
        memory=entry.memory,
    )


def carrying_start(before: RatingList | None) -> date | None:
    """Returns `carries_from` for a new list: the date of the last list with a row for everyone."""
    if before is None:
        return None
    return before.carries_from or before.date


def entries_needing_rows(entries: Entries, previous: Entries) -> Entries:
    """Returns the entries of a new list that it cannot carry from the `previous` one."""
    return {
        player: entry
        for player, entry in entries.items()
        if entry.status != UNRATED or not _is_carried(entry, previous.get(player))
    }


def _is_carried(entry: PlayerEntry, before: PlayerEntry | None) -> bool:
    return before is not None and before.rating is None and entry == carried_from(before)


def read_carried(
    rating_list: RatingList, players: Collection[int] | None = None
) -> dict[int, PlayerEntry]:
    """Returns what a list carries for all players or some, should it have no row for them."""
    if rating_list.carries_from is None:
        return {}
    earlier_lists = RatingList.objects.filter(
        system=rating_list.system, date__gte=rating_list.carries_from, date__lt=rating_list.date
    )
    found = ListEntry.objects.filter(rating_list__in=earlier_lists, rating=None)
    if players is not None:
        found = found.filter(player__among=players)
    rows = fetch_rows(found.order_by("rating_list__date", "layer").values_list(*ROW_COLUMNS))
    last_rows = {player_of(row): row for row in rows}
    return {player: carried_from(decode_entry(row)) for player, row in last_rows.items()}


class Carrier:
    """Does what `read_carried` does, for a caller that reads a system's lists in order."""

    def __init__(self) -> None:
        self._carried: dict[int, PlayerEntry] = {}

    def start(self, rating_list: RatingList) -> dict[int, PlayerEntry]:
        """Moves on to the next list, and returns a copy of what it carries."""
        if rating_list.carries_from is None:
            self._carried.clear()
        return dict(self._carried)

    def note(self, player: int, entry: PlayerEntry) -> None:
        """Takes in a row of the present list. Its layers must come in order."""
        if entry.rating is None:
            self._carried[player] = carried_from(entry)
