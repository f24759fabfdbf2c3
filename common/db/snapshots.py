"""Reading the whole database as of one moment, without holding up those who write to it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import OperationalError, connection

# Not `atomic`, which on SQLite would begin IMMEDIATE and take the one write lock.
BEGIN = {
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    "sqlite": "BEGIN DEFERRED",
}


@contextmanager
def snapshot() -> Iterator[None]:
    """Makes the block's queries see one moment. Inside a transaction it adds nothing."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            yield
        except BaseException:
            with suppress(OperationalError):  # After a full disk, SQLite has rolled back already.
                cursor.execute("ROLLBACK")
            raise
        cursor.execute("END")  # Which keeps what the block put in a temporary table.
