"""Rewrites the databases, whose free space and logs still hold what was deleted."""

import sqlite3
from contextlib import closing
from pathlib import Path

from diskcache.core import DBNAME
from django.db import OperationalError, connection

from accounts.jobs.store import job_store
from players.models import Appearance, ClubSpelling, Player, SearchKey

WAIT_SECONDS = 60


def compact_databases() -> bool:
    """Returns False if one was too busy, or the disk too full. Call it outside a transaction."""
    try:
        return all([_compact_job_store(), _compact_office()])
    except (OperationalError, sqlite3.OperationalError):
        return False


def _compact_office() -> bool:
    with connection.cursor() as cursor:
        # The planner's statistics hold sample values.
        for model in (Player, SearchKey, Appearance, ClubSpelling):
            cursor.execute(f"ANALYZE {model._meta.db_table}")
        if connection.vendor == "postgresql":
            return True
    return _compact(connection.connection)


def _compact_job_store() -> bool:
    path = Path(job_store().directory) / DBNAME
    with closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as database:
        return _compact(database)


def _compact(database: sqlite3.Connection) -> bool:
    database.execute("VACUUM")
    is_busy, *_pages = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy
