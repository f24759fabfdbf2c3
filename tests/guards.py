"""Getting past the append-only triggers."""

from contextlib import contextmanager

from django.db import connection


@contextmanager
def guards_lifted():
    """Lets a test change append-only tables, as someone with the database's own tools could."""
    with connection.cursor() as cursor:
        lift = []
        restore = []
        if connection.vendor == "postgresql":
            # A table with checks pending cannot be altered.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute(
                "SELECT tgname, tgrelid::regclass::text FROM pg_trigger WHERE NOT tgisinternal"
            )
            for name, table in cursor.fetchall():
                lift.append(f"ALTER TABLE {table} DISABLE TRIGGER {name}")
                restore.append(f"ALTER TABLE {table} ENABLE TRIGGER {name}")
            restore.append("SET CONSTRAINTS ALL DEFERRED")
        else:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            for name, sql in cursor.fetchall():
                lift.append(f"DROP TRIGGER {name}")
                restore.append(sql)
        for statement in lift:
            cursor.execute(statement)
        try:
            yield
        finally:
            for statement in restore:
                cursor.execute(statement)
