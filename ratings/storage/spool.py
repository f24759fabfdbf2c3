"""Keeps the rows of lists that are not stored yet, in a temporary table of this connection.

Filling it takes no lock, and the database copies from it several times as fast as it takes rows
from Python. So years of lists hold SQLite's one lock for a moment, and need not fit in memory.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection

from common.db.bulk import insert_into, refresh_statistics
from rating_engine.values import Entries
from ratings.models import ListEntry, RatingList
from ratings.storage.lists import FIRST_LAYER, LAYER_COLUMNS, rows_of_layer

_ENTRIES = ListEntry._meta.db_table
_COLUMNS = ", ".join(LAYER_COLUMNS)


class EntrySpool:
    """The first layers of several lists. A list's position stands in for its key."""

    def __init__(self, table: str) -> None:
        self.table = table
        self.lists = 0
        self.rows = 0

    def add_list(self, entries: Entries) -> None:
        insert_into(self.table, LAYER_COLUMNS, rows_of_layer(self.lists, FIRST_LAYER, entries))
        self.lists += 1
        self.rows += len(entries)

    def store_as(self, lists: Sequence[RatingList]) -> None:
        """Stores every row. `lists` are in the order in which their entries were added."""
        list_column, *other_columns = LAYER_COLUMNS
        keys = " ".join(f"WHEN {position} THEN {each.pk:d}" for position, each in enumerate(lists))
        values = ", ".join([f"CASE {list_column} {keys} END", *other_columns])
        _execute(f"INSERT INTO {_ENTRIES} ({_COLUMNS}) SELECT {values} FROM {self.table}")
        refresh_statistics(self.rows, ListEntry)


@contextmanager
def entry_spool() -> Iterator[EntrySpool]:
    """Gives an empty spool. A snapshot may fill it, but on PostgreSQL cannot open one."""
    table = f"spool_{secrets.token_hex(8)}"
    _execute(f"CREATE TEMPORARY TABLE {table} AS SELECT {_COLUMNS} FROM {_ENTRIES} LIMIT 0")
    try:
        yield EntrySpool(table)
    finally:
        with suppress(DatabaseError):  # The table goes with the connection in any case.
            _execute(f"DROP TABLE {table}")


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
