"""Reads and writes many rows without making a model instance for each."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from django.db import connection, models

from common.batches import in_batches
from common.db.prepared import Slot

BATCH = 10_000
MANY_ROWS = 5000


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Inserts rows of values as the driver takes them (JSON as text).

    `rows` must not query the database while it is being read.
    """
    insert_into(model._meta.db_table, columns, rows)


def insert_into(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Does as `insert_rows`, for a table that has no model."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            placeholders = ", ".join(["%s"] * len(columns))
            # In batches, because Django would keep a copy of every row of a generator.
            for batch in in_batches(rows, BATCH):
                cursor.executemany(f"INSERT INTO {target} VALUES ({placeholders})", batch)


def update_rows(
    model: type[models.Model],
    columns: Sequence[str],
    key_columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
) -> None:
    """Updates stored rows. Each of `rows` has the new values of `columns`, and then its key.

    `bulk_update` would build a CASE branch for every value.
    """
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(column)} = %s" for column in columns)
    key = " AND ".join(f"{quote(column)} = %s" for column in key_columns)
    statement = f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE {key}"
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(rows))


def refresh_statistics(added: int, *tables: type[models.Model]) -> None:
    """Has PostgreSQL analyse tables to which many rows were added.

    Until autovacuum came round, it would plan its queries as if the rows were not there.
    """
    if connection.vendor == "postgresql" and added >= MANY_ROWS:
        names = ", ".join(table._meta.db_table for table in tables)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {names}")


def fetch_rows(query: "models.QuerySet[Any, Any]") -> list[tuple[Any, ...]]:
    """Returns a `values_list` query's rows as the driver gives them, unconverted by Django."""
    sql, parameters = query.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


@models.Field.register_lookup
@models.ForeignObject.register_lookup
class Among(models.Lookup):
    """`field__among=values` is `__in` for any number of integers or strings, as one parameter."""

    lookup_name = "among"

    def get_prep_lookup(self) -> list[int | str] | Slot:
        return self.rhs if isinstance(self.rhs, Slot) else list(self.rhs)

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        adapt: Callable[[Any], Any]
        if connection.vendor == "postgresql":
            sql = f"{column} = ANY(%s)"
            adapt = list
        else:
            sql = f"{column} IN (SELECT value FROM json_each(%s))"
            adapt = _as_json_array
        values = Slot(self.rhs.position, adapt) if isinstance(self.rhs, Slot) else adapt(self.rhs)
        return sql, (*parameters, values)


def _as_json_array(values: Iterable[int | str]) -> str:
    return msgspec.json.encode(list(values)).decode()
