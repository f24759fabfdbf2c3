"""Turns a `PlayerEntry` into a row of `ListEntry`, and back."""

from functools import lru_cache
from operator import itemgetter
from typing import Any

import msgspec

from rating_engine.values import NO_MEMORY, Memory, PlayerEntry, Working

# The fields of a `PlayerEntry`, in the order of `encode_entry` and `decode_entry`.
ENTRY_COLUMNS = (
    "status",
    "rating",
    "games",
    "last_played",
    "female",
    "previous",
    "rule",
    "memory",
    "working",
)

# A `ListEntry` as the database driver gives it. Model instances are too slow for a whole list.
StoredRow = tuple[Any, ...]
ROW_COLUMNS = ("player", *ENTRY_COLUMNS)
player_of = itemgetter(ROW_COLUMNS.index("player"))

_encode_json = msgspec.json.Encoder().encode
_decode_working = msgspec.json.Decoder(Working).decode
# Many players have the same memory, and can share one object.
_decode_memory = lru_cache(maxsize=4096)(msgspec.json.Decoder(Memory).decode)


def encode_entry(entry: PlayerEntry) -> tuple[Any, ...]:
    """Returns the values of an entry's columns. Memory and working are JSON, or empty."""
    return (
        entry.status,
        entry.rating,
        entry.games,
        entry.last_played,
        entry.female,
        entry.previous,
        entry.rule,
        "" if entry.memory == NO_MEMORY else _encode_json(entry.memory).decode(),
        "" if entry.working is None else _encode_json(entry.working).decode(),
    )


def decode_entry(row: StoredRow) -> PlayerEntry:
    _player, status, rating, games, last_played, female, previous, rule, memory, working = row
    return PlayerEntry(
        status=status,
        rating=rating,
        games=games,
        last_played=last_played,
        female=female,
        previous=previous,
        rule=rule,
        memory=_decode_memory(memory) if memory else NO_MEMORY,
        working=_decode_working(working) if working else None,
    )
