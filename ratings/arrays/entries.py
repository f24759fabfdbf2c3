"""The entries that a revision shows, as one array in the order of the list.

Active players come first, then inactive ones, then those removed, each in order of rating. An
entry's index is its *position*. A revision never changes, so neither does its file.
"""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from rating_engine.values import Entries
from ratings.arrays.files import Array, arrays_folder, load_arrays, save_arrays
from ratings.models import Revision
from ratings.storage.lists import FIRST_LAYER, listed_entries, revised_players
from ratings.storage.tally import LISTED_STATUSES

ENTRY_RECORD = np.dtype(
    [
        ("player", "i4"),
        ("rating", "i2"),  # 0 stands for none.
        ("previous", "i2"),
        ("games", "i4"),
        ("last_played", "i4"),  # An ordinal.
        ("status", "u1"),  # An index in LISTED_STATUSES.
        ("rule", "u1"),  # An index in `EntryArray.rules`.
    ]
)
_STATUS_CODES = {status: code for code, status in enumerate(LISTED_STATUSES)}
_BATCH = 5000


class EntryArray:
    """A revision's entries. 200,000 take 3.6 MB."""

    def __init__(self, records: Array, rules: list[str]) -> None:
        self.records = records
        self.rules = rules
        self.players = records["player"]
        self.ratings = records["rating"]
        self.previous = records["previous"]
        self._status_starts = records["status"].searchsorted(
            np.arange(len(LISTED_STATUSES) + 1, dtype="u1")
        )

    def with_status(self, status: str, positions: Array) -> Array:
        """Returns those of the positions, which must be in order, that have this status."""
        code = _STATUS_CODES[status]
        first, end = positions.searchsorted(self._status_starts[code : code + 2])
        return positions[first:end]


def entries_path(revision: Revision) -> Path:
    """Returns a path that no other revision has, even in another database with the same keys."""
    identity = [revision.issued_at.timestamp(), revision.checksum, ENTRY_RECORD.descr]
    digest = sha256(ascii(identity).encode()).hexdigest()[:16]
    return arrays_folder() / f"list-{revision.pk}-{digest}.npz"


def load_entries(revision: Revision) -> EntryArray:
    """Returns a revision's entries from its file, which it first makes if there is none."""
    stored = load_arrays(entries_path(revision))
    if stored:
        return EntryArray(stored["records"], stored["rules"].tolist())
    if revision.layer > FIRST_LAYER:
        return _store_revised(revision)
    rules: list[str] = []
    rows = listed_entries(revision).values_list(*ENTRY_RECORD.names or ())
    return save_entries(revision, _in_order(_as_records(rows.iterator(_BATCH), rules), rules))


def pack_entries(entries: Entries) -> EntryArray:
    """Returns the array of a list that is being issued, so that no visitor waits for it."""
    rows = (
        (player, each.rating, each.previous, each.games, each.last_played, each.status, each.rule)
        for player, each in entries.items()
        if each.status in _STATUS_CODES
    )
    rules: list[str] = []
    return _in_order(_as_records(rows, rules), rules)


def save_entries(revision: Revision, array: EntryArray) -> EntryArray:
    """Writes a revision's file, and returns the array that it was given."""
    rules = np.array(array.rules, dtype=str)
    save_arrays(entries_path(revision), records=array.records, rules=rules)
    return array


def _store_revised(revision: Revision) -> EntryArray:
    """Puts a revision together from its list's first layer, reading only the revised entries."""
    rating_list = revision.rating_list
    original = load_entries(rating_list.revisions.defer("counts").get(layer=FIRST_LAYER))
    revised = {player for layer in revised_players(rating_list).values() for player in layer}
    kept = original.records[~np.isin(original.players, list(revised))]
    found = listed_entries(revision).filter(player__among=revised)
    rules = list(original.rules)
    records = _as_records(found.values_list(*ENTRY_RECORD.names or ()), rules)
    return save_entries(revision, _in_order(np.concatenate([kept, records]), rules))


def _as_records(rows: Iterable[tuple[Any, ...]], rules: list[str]) -> Array:
    """Packs rows that have the fields of an `ENTRY_RECORD`. Each new rule is added to `rules`."""

    def as_record(row: tuple[Any, ...]) -> tuple[int, ...]:
        player, rating, previous, games, last_played, status, rule = row
        if rule not in rules:
            rules.append(rule)
        day = last_played.toordinal()
        status_code = _STATUS_CODES[status]
        return player, rating or 0, previous or 0, games, day, status_code, rules.index(rule)

    return np.fromiter(map(as_record, rows), ENTRY_RECORD)


def _in_order(records: Array, rules: list[str]) -> EntryArray:
    last_rating = np.where(records["rating"], records["rating"], records["previous"])
    # The last key counts most.
    in_order = records.take(np.lexsort([records["player"], -last_rating, records["status"]]))
    return EntryArray(in_order, rules)
