"""Django's `migrate` command, followed by the rebuilds that the migrations have noted."""

from typing import Any

from django.core.management.commands import migrate

from common.db.migration_state import has_every_migration
from operations.upgrades.owed import do_owed_rebuilds


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        only_looks = options["plan"] or options["check_unapplied"]
        if has_every_migration() and not only_looks:
            do_owed_rebuilds()
