"""The shape of a backup: a zip of `manifest.json`, `tables/TABLE.jsonl` (an array a row) and `uploads/`.

Tables are described by the migrations that the office had, not by today's models, so that an office can be backed up
before it is migrated and an old backup restores into a newer version.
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
    "django_content_type",
    "django_migrations",
    "django_session",
    "players_edition",
    "players_numbering",
    "ratings_system",
}

Progress = Callable[[int, int], None]


class Table(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    made_at: datetime.datetime
    migrations: set[tuple[str, str]]
    tables: dict[str, Table]
    uploads: int

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def models_after(migrations: Collection[tuple[str, str]]) -> dict[str, type[models.Model]]:
    """By table, leaving out the sessions: they are keys to the office, and not its records."""
    loader = MigrationLoader(None)
    if unknown := set(migrations) - loader.disk_migrations.keys():
        name = ".".join(min(unknown))
        raise Refusal(
            text(
                "This data is from a newer version of the office (%(name)s). Upgrade first.",
                name=name,
            )
        )
    state = loader.project_state([node for node in loader.graph.nodes if node in migrations])
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed
        and not model._meta.proxy
        and model._meta.db_table != "django_session"
    }


def stored_fields(model: type[models.Model]) -> dict[str, models.Field]:
    return {
        field.column: field
        for field in model._meta.local_fields
        if field.column and not field.generated
    }


def office_tables() -> list[str]:
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def holds_data() -> bool:
    with connection.cursor() as cursor:
        for table in set(office_tables()) - SELF_FILLING_TABLES:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False
