"""Queries whose SQL is built once. Building it takes the ORM ten times as long as running it."""

from collections import namedtuple
from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Field, QuerySet


class Slot(Expression):
    """Stands for an argument while the SQL is built. `adapt` makes its value fit the driver."""

    def __init__(self, position: int, adapt: Callable[[Any], Any] = lambda value: value) -> None:
        super().__init__(output_field=Field())
        self.position = position
        self.adapt = adapt

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Statement(NamedTuple):
    sql: str
    parameters: tuple[Any, ...]
    compiler: Any
    converters: Any
    make_row: Callable[[Any], Any]


def _cursor_that_keeps_plans() -> CursorWrapper:
    """Returns a cursor whose statements the database plans once. SQLite's all are."""
    connection = connections[DEFAULT_DB_ALIAS]
    cursor = connection.cursor()
    # Django's debugging log would show None for a statement that PostgreSQL has kept.
    if connection.vendor == "postgresql" and not connection.queries_logged:
        import psycopg  # Not above: it would add 0.1 s to every command on SQLite.

        # Django's own puts the values in the SQL, and planning that takes longer than running it.
        cursor.cursor = psycopg.Cursor(connection.connection)
    return cursor


class PreparedQuery:
    """Turns a function that returns a `values_list` query into one that returns its named rows.

    The function runs only once, with a `Slot` for each argument. So it may only pass them to
    filters, and must read nothing that changes, such as today's date. An argument is a number,
    a string or a date, or for `__among` a collection.
    """

    def __init__(self, build: Callable[..., "QuerySet[Any, Any]"]) -> None:
        self.build = build

    def __call__(self, *arguments: Any) -> list[Any]:
        statement = self._statement
        values = [
            each.adapt(arguments[each.position]) if isinstance(each, Slot) else each
            for each in statement.parameters
        ]
        with _cursor_that_keeps_plans() as cursor:
            cursor.execute(statement.sql, values)
            rows = cursor.fetchall()
        if statement.converters:
            rows = statement.compiler.apply_converters(rows, statement.converters)
        return list(map(statement.make_row, rows))

    @cached_property
    def _statement(self) -> _Statement:
        slots = map(Slot, range(len(signature(self.build).parameters)))
        query = self.build(*slots).query
        compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        names = [alias for _column, _sql, alias in compiler.select]
        return _Statement(
            sql=sql,
            parameters=tuple(parameters),
            compiler=compiler,
            converters=compiler.get_converters(columns),
            make_row=namedtuple("Row", names)._make,  # type: ignore[attr-defined]
        )
