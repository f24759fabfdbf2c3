"""The facts in the register that lists are filtered by, as one array with a record for each key.

Each process starts from a shared file, and then reads only the players whom the log of
`players.list_facts` names.
"""

import threading
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from common.db.bulk import fetch_rows
from players.facts.cells import ALL_TITLES
from players.list_facts import LogMark, edited_since, is_in_log, latest_mark
from players.models import Player
from ratings.arrays.files import Array, arrays_folder, load_arrays, save_arrays

PLAYER_RECORD = np.dtype(
    [
        ("home", "i4"),
        ("birth_year", "i2"),  # 0 stands for none.
        ("is_female", "?"),
        ("title", "u1"),  # One of TITLE_CODES, or 0.
    ]
)
TITLE_CODES = {title: code for code, title in enumerate(ALL_TITLES, start=1)}
# Whoever has had to read this many players saves the other processes from doing so.
MOST_UNSHARED_READS = 1000
_BATCH = 20_000


class RegisterCopy(NamedTuple):
    records: Array  # By the player's key. They are never changed in place.
    mark: LogMark | None  # The records are at least as new as this.


_EMPTY = RegisterCopy(np.zeros(1, PLAYER_RECORD), mark=None)
_held = _EMPTY
_lock = threading.Lock()


def register_path() -> Path:
    layout = ascii([PLAYER_RECORD.descr, TITLE_CODES])
    return arrays_folder() / f"register-{sha256(layout.encode()).hexdigest()[:16]}.npz"


def register_records(last_player: int) -> Array:
    """Returns today's facts by the player's key, as far as `last_player` at least."""
    global _held
    with _lock:
        _held = _brought_up_to_date(_held, last_player, MOST_UNSHARED_READS)
        return _held.records


def store_register(last_player: int) -> None:
    """Brings the shared file up to date."""
    _brought_up_to_date(_EMPTY, last_player, most_unshared_reads=0)


def remove_stored_register() -> None:
    """Removes the shared file, and any of an earlier release, since they hold birth years."""
    for path in arrays_folder().glob("register-*"):
        path.unlink(missing_ok=True)


def forget_register() -> None:
    global _held
    _held = _EMPTY


def _brought_up_to_date(
    held: RegisterCopy, last_player: int, most_unshared_reads: int
) -> RegisterCopy:
    mark = latest_mark()  # Before the players, so that old facts never get a new mark.
    unread = _unread(held, last_player)
    if len(unread) > most_unshared_reads:
        stored = _stored_copy()
        unread_in_stored = _unread(stored, last_player)
        if len(unread_in_stored) < len(unread):
            held = stored
            unread = unread_in_stored

    records = np.zeros(max(len(held.records), last_player + 1), PLAYER_RECORD)
    records[: len(held.records)] = held.records
    for start in range(0, len(unread), _BATCH):
        _read_into(records, Player.objects.filter(pk__among=unread[start : start + _BATCH]))
    if mark and len(unread) > most_unshared_reads:
        save_arrays(register_path(), records=records, mark=np.array(mark))
    return RegisterCopy(records, mark)


def _unread(copy: RegisterCopy, last_player: int) -> list[int]:
    """Returns the keys of the players whom a copy lacks, or may have wrong."""
    size = len(copy.records)
    if copy.mark is None:
        return list(range(1, max(size, last_player + 1)))
    edited = sorted(player for player in edited_since(copy.mark) if player < size)
    return [*edited, *range(size, last_player + 1)]


def _stored_copy() -> RegisterCopy:
    stored = load_arrays(register_path())
    if stored is None:
        return _EMPTY
    mark = LogMark(*stored["mark"].tolist())
    # A file from before a restore may know of players and edits that this database does not.
    return RegisterCopy(stored["records"], mark) if is_in_log(mark) else _EMPTY


def _read_into(records: Array, players: QuerySet[Player]) -> None:
    # Age groups have only an earliest year, so whoever fits by their bound surely fits.
    year = Coalesce("birth_year", "earliest_birth_year", 0)
    rows = fetch_rows(players.values_list("pk", "home", year, "sex", "title"))
    female = Player.Sex.FEMALE.value
    records[[key for key, *_facts in rows]] = [
        (home, birth_year, sex == female, TITLE_CODES.get(title, 0))
        for _key, home, birth_year, sex, title in rows
    ]
