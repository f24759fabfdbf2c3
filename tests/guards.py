from contextlib import contextmanager

from django.db import connection


@contextmanager
def guards_lifted():
    """Lets a test change append-only tables, as someone with the database's own tools could."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SET CONSTRAINTS ALL IMMEDIATE"
            )  # A table with checks pending cannot be altered.
            cursor.execute(
                "SELECT tgname, tgrelid::regclass::text FROM pg_trigger WHERE NOT tgisinternal"
            )
            switch = [f"ALTER TABLE {table} %s TRIGGER {name}" for name, table in cursor.fetchall()]
            lift, restore = (
                [each % "DISABLE" for each in switch],
                [each % "ENABLE" for each in switch],
            )
            restore.append("SET CONSTRAINTS ALL DEFERRED")
        else:
            triggers = cursor.execute(
                "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
            ).fetchall()
            lift, restore = (
                [f"DROP TRIGGER {name}" for name, _ in triggers],
                [sql for _, sql in triggers],
            )
        for statement in lift:
            cursor.execute(statement)
        try:
            yield
        finally:
            for statement in restore:
                cursor.execute(statement)
