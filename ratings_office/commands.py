"""What every command shares: a refusal prints its cause without a traceback, and `--dry-run` changes nothing."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils.translation import gettext as _

from ratings_office.findings import Refusal


class OfficeCommand(BaseCommand):
    requires_system_checks: list[str] = []  # They would import every page, for nothing.
    needs_database = True

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (Refusal, PermissionDenied, OSError) as cause:
            raise CommandError(str(cause)) from cause

    def say(self, message: object) -> None:
        """Progress and messages go to standard error, so that results can be piped."""
        self.stderr.write(str(message), style_func=str)

    def add_dry_run(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help=_("say what would happen, and change nothing"))

    @contextmanager
    def all_or_nothing(self, dry_run: bool = False) -> Iterator[None]:
        with transaction.atomic():
            yield
            if dry_run:
                transaction.set_rollback(True)
                self.say(_("Dry run: nothing was changed."))
