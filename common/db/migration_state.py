"""Tells whether the database has had every migration that this version ships."""

import pkgutil
from pathlib import Path

from django.apps import apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from common.findings import Refusal, text
from common.models import OwedRebuild


def applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def shipped_migrations() -> set[tuple[str, str]]:
    """Returns (app, name) from the files' names: importing them would slow every command."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")])
    }


def has_every_migration() -> bool:
    return shipped_migrations() <= applied_migrations()


def is_migrated() -> bool:
    """Says whether the upgrade is complete, with the rebuilds that follow its migrations."""
    return has_every_migration() and not OwedRebuild.objects.exists()


def require_migrated() -> None:
    if not is_migrated():
        raise Refusal(
            text("The database is not set up for this version. Run `ratings-office migrate` first.")
        )
