"""Reads all of a system's lists, one layer after another."""

from common.db.bulk import fetch_rows
from rating_engine.values import PlayerEntry
from ratings.models import ListEntry, RatingList
from ratings.storage.carrying import Carrier
from ratings.storage.entry_rows import ROW_COLUMNS, StoredRow, decode_entry, player_of
from ratings.storage.lists import FIRST_LAYER
from ratings.storage.tally import EntryChanges


def read_layers(rating_list: RatingList) -> dict[int, list[StoredRow]]:
    """Returns a list's rows by layer. The first layer is always there."""
    stored = ListEntry.objects.filter(rating_list=rating_list)
    layers = {FIRST_LAYER: fetch_rows(stored.filter(layer=FIRST_LAYER).values_list(*ROW_COLUMNS))}
    revised = stored.filter(layer__gt=FIRST_LAYER).values_list("layer", *ROW_COLUMNS)
    for layer, *row in fetch_rows(revised):
        layers.setdefault(layer, []).append(tuple(row))
    return layers


class ListReader:
    """Keeps the entries of the layer that it has reached.

    Most rows repeat the list before. Only the others are decoded.
    """

    def __init__(self) -> None:
        self.entries: dict[int, PlayerEntry] = {}
        self._rows: dict[int, StoredRow] = {}  # Of the entries that come from a row.
        self._carrier = Carrier()

    def start_list(self, rating_list: RatingList, rows: list[StoredRow]) -> EntryChanges:
        """Moves on to the next list, given its first layer. Returns what that changes."""
        carried = self._carrier.start(rating_list)
        without_rows = {*self.entries, *carried}.difference(map(player_of, rows))
        changes = self.add_layer(rows)
        for player in without_rows:
            self._rows.pop(player, None)
            self._put(player, carried.get(player), changes)
        return changes

    def add_layer(self, rows: list[StoredRow]) -> EntryChanges:
        """Takes in a layer of the present list. Returns what that changes."""
        changes: EntryChanges = {}
        for row in rows:
            player = player_of(row)
            entry = self.entries.get(player)
            if entry is None or row != self._rows.get(player):
                entry = decode_entry(row)
                self._rows[player] = row
                self._put(player, entry, changes)
            self._carrier.note(player, entry)
        return changes

    def _put(self, player: int, entry: PlayerEntry | None, changes: EntryChanges) -> None:
        before = self.entries.get(player)
        if entry is None or entry.status == ListEntry.ABSENT:
            self.entries.pop(player, None)
            changes[player] = (before, None)
        elif entry is not before:
            self.entries[player] = entry
            changes[player] = (before, entry)
