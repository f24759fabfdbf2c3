"""The shape of a backup: a zip of `manifest.json`, `tables/TABLE.jsonl` and `uploads/`.

A table has one JSON array for each row. Tables are described by the migrations that the office had,
not by today's models. So an office can be backed up before it is migrated, and an old backup
restores into a newer version.
"""

import datetime
from collections.abc import Callable, Collection

import msgspec
from django.apps import apps
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from common.findings import Refusal, text

FORMAT = 1
MANIFEST = "manifest.json"
UPLOADS = "uploads/"

# A new office fills these by itself, so rows in them alone are not data.
SELF_FILLING_TABLES = {
    "accounts_authority",
    "auth_permission",
    "common_owedrebuild",
    "django_content_type",
    "django_migrations",
    "django_session",
    "players_edition",
    "players_numbering",
    "ratings_system",
}

Progress = Callable[[int, int], None]


class StoredTable(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    made_at: datetime.datetime
    migrations: set[tuple[str, str]]
    tables: dict[str, StoredTable]
    uploads: int

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def table_file(table: str) -> str:
    """Returns the name of a table's file inside the zip."""
    return f"tables/{table}.jsonl"


def no_progress(done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""


def from_newer_version(name: object) -> Refusal:
    return Refusal(
        text(
            "This data is from a newer version of the office (%(name)s). Upgrade first.", name=name
        )
    )


def models_after(migrations: Collection[tuple[str, str]]) -> dict[str, type[models.Model]]:
    """Returns the models as those migrations leave them, by table name.

    Sessions are left out: they are keys to the office, and not its records.
    """
    loader = MigrationLoader(None)
    unknown = set(migrations) - loader.disk_migrations.keys()
    if unknown:
        raise from_newer_version(".".join(min(unknown)))
    state = loader.project_state([node for node in loader.graph.nodes if node in migrations])
    by_table = {}
    for model in state.apps.get_models(include_auto_created=True):
        meta = model._meta
        if meta.managed and not meta.proxy and meta.db_table != "django_session":
            by_table[meta.db_table] = model
    return by_table


def stored_fields(model: type[models.Model]) -> dict[str, models.Field]:
    """Returns the fields that a backup holds, by column name."""
    return {
        field.column: field
        for field in model._meta.local_fields
        if field.column and not field.generated
    }


def office_tables() -> list[str]:
    """Returns the names of the database's tables that belong to the office."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def holds_data() -> bool:
    """Returns whether the database has rows that a new office would not have."""
    with connection.cursor() as cursor:
        for table in set(office_tables()) - SELF_FILLING_TABLES:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False
