"""For a write that would rather fail than wait behind a long transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

SHORT_WAIT_MILLISECONDS = 20


@contextmanager
def short_wait_for_lock() -> Iterator[None]:
    """Makes a write raise `OperationalError` if SQLite's one lock is taken.

    PostgreSQL locks only the rows that a transaction changes, so there it does nothing.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {SHORT_WAIT_MILLISECONDS}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
