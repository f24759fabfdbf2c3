"""The migration operation that makes a table append-only.

Released migrations import it from here and are never edited, so it stays in this package.
"""

from typing import Any

from django.db.migrations.operations.base import Operation

# The one exception: an opening list that is its system's only list, while it has a permit.
# Migrations use this text, so it must not change.
DISCARDABLE_LISTS = (
    "SELECT opening.id FROM ratings_discardpermit permit "
    "JOIN ratings_ratinglist opening ON opening.id = permit.list_id "
    "WHERE opening.is_opening AND NOT EXISTS (SELECT 1 FROM ratings_ratinglist other "
    "WHERE other.system = opening.system AND other.id <> opening.id)"
)


class AppendOnly(Operation):
    """Makes the database itself refuse to update or delete a model's rows.

    With `columns`, only those are fixed and the others may still be updated. SQLite drops a
    table's triggers when a migration rebuilds it, so a migration that alters such a model must
    end with this operation again.

    `deletable` is an SQL condition on `OLD`, under which a row may be deleted after all. SQLite
    cannot rebuild a table that a condition names: apply this without the condition first.

    The `erasable` columns, and no others, may be updated while there is an `ErasurePermit`.
    """

    def __init__(
        self,
        model_name: str,
        columns: list[str] | None = None,
        deletable: str = "FALSE",
        erasable: list[str] | None = None,
    ) -> None:
        self.model_name = model_name
        self.columns = columns
        self.deletable = deletable
        self.erasable = erasable

    def state_forwards(self, app_label: str, state: Any) -> None:
        """Triggers are no part of a model's state."""

    def database_forwards(
        self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any
    ) -> None:
        self.database_backwards(app_label, schema_editor, from_state, to_state)
        model = to_state.apps.get_model(app_label, self.model_name)
        table = model._meta.db_table
        updatable = self._updatable(model, schema_editor)
        update = "UPDATE"
        if self.columns:
            update += " OF " + ", ".join(map(schema_editor.quote_name, self.columns))
        if schema_editor.connection.vendor == "postgresql":
            statements = _postgresql_triggers(table, update, self.deletable, updatable)
        else:
            statements = _sqlite_triggers(table, update, self.deletable, updatable)
        for statement in statements:
            schema_editor.execute(statement)

    def database_backwards(
        self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any
    ) -> None:
        table = to_state.apps.get_model(app_label, self.model_name)._meta.db_table
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(f"DROP FUNCTION IF EXISTS {table}_refuse CASCADE")
        else:
            for name in ("update", "delete"):
                schema_editor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{name}")

    def _updatable(self, model: Any, schema_editor: Any) -> str:
        """Returns the SQL condition under which a row may be updated after all."""
        if not self.erasable:
            return "FALSE"
        is_postgresql = schema_editor.connection.vendor == "postgresql"
        equals = "IS NOT DISTINCT FROM" if is_postgresql else "IS"
        conditions = ["EXISTS (SELECT 1 FROM accounts_erasurepermit)"]
        for field in model._meta.concrete_fields:
            if field.column not in self.erasable:
                column = schema_editor.quote_name(field.column)
                conditions.append(f"NEW.{column} {equals} OLD.{column}")
        return " AND ".join(conditions)

    def describe(self) -> str:
        return f"Make {self.model_name} append-only"


def _postgresql_triggers(table: str, update: str, deletable: str, updatable: str) -> list[str]:
    refuse = f"EXECUTE FUNCTION {table}_refuse()"
    return [
        f"CREATE FUNCTION {table}_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"IF TG_OP = 'DELETE' AND ({deletable}) THEN RETURN OLD; END IF; "
        f"IF TG_OP = 'UPDATE' AND ({updatable}) THEN RETURN NEW; END IF; "
        f"RAISE integrity_constraint_violation USING MESSAGE = '{table} is append-only'; END $$",
        f"CREATE TRIGGER {table}_no_change BEFORE {update} OR DELETE ON {table} "
        f"FOR EACH ROW {refuse}",
        f"CREATE TRIGGER {table}_no_truncate BEFORE TRUNCATE ON {table} {refuse}",
    ]


def _sqlite_triggers(table: str, update: str, deletable: str, updatable: str) -> list[str]:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
    return [
        f"CREATE TRIGGER {table}_no_update BEFORE {update} ON {table} WHEN NOT ({updatable}) "
        f"{refuse}",
        f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} WHEN NOT ({deletable}) "
        f"{refuse}",
    ]
