"""Reading and writing many rows, where making a model instance for each would cost more than the database does."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import msgspec
from django.db import connection, models

BATCH = 10_000
MANY_ROWS = 5000


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Inserts values as the driver takes them (JSON as text). `rows` must not query while it is being read."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            statement, rows = (
                f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})",
                iter(rows),
            )
            while batch := list(
                islice(rows, BATCH)
            ):  # Given a generator, Django would keep a copy of every row.
                cursor.executemany(statement, batch)


def refresh_statistics(added: int, *tables: type[models.Model]) -> None:
    """Until autovacuum comes round, PostgreSQL would plan as if rows written in bulk were not there, and scan them."""
    if connection.vendor == "postgresql" and added >= MANY_ROWS:
        with connection.cursor() as cursor:
            cursor.execute(
                f"ANALYZE (SKIP_LOCKED) {', '.join(table._meta.db_table for table in tables)}"
            )


def fetch_rows(query: "models.QuerySet[Any, Any]") -> list[tuple[Any, ...]]:
    """A `values_list` query's rows as the driver gives them, without Django's pass over each."""
    with connection.cursor() as cursor:
        cursor.execute(*query.query.sql_with_params())
        return cursor.fetchall()


@models.Field.register_lookup
@models.ForeignObject.register_lookup
class Among(models.Lookup):
    """`field__among=values` is `__in` for any number of integers or strings: they travel as one parameter."""

    lookup_name = "among"

    def get_prep_lookup(self) -> list[int | str]:
        return list(self.rhs)

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        if connection.vendor == "postgresql":
            return f"{column} = ANY(%s)", (*parameters, self.rhs)
        values = msgspec.json.encode(self.rhs).decode()
        return f"{column} IN (SELECT value FROM json_each(%s))", (*parameters, values)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Millions of tuples without cycles make the garbage collector scan them again and again, and find nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
