import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from common.db.migration_state import shipped_migrations
from ratings_office.schema import AppendOnly

pytestmark = pytest.mark.django_db


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")


def test_the_quick_list_of_migrations_is_djangos_own():
    assert shipped_migrations() == set(MigrationLoader(None).disk_migrations)


def test_no_later_migration_has_lost_an_append_only_tables_triggers():
    meant = {
        apps.get_model(migration.app_label, operation.model_name)._meta.db_table
        for migration in MigrationLoader(None).disk_migrations.values()
        for operation in migration.operations
        if isinstance(operation, AppendOnly)
    }
    query = {
        "sqlite": "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'",
        "postgresql": "SELECT tgrelid::regclass::text FROM pg_trigger WHERE NOT tgisinternal",
    }
    with connection.cursor() as cursor:
        cursor.execute(query[connection.vendor])
        assert {table for (table,) in cursor.fetchall()} == meant >= {"accounts_auditentry"}
