"""The base class of the office's commands."""

import os
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.management import BaseCommand, CommandError
from django.db import InterfaceError, OperationalError, transaction
from django.utils.translation import gettext as _

from common.db.migration_state import require_migrated
from common.db.transactions import atomic_with_commit_steps
from common.findings import Finding, Refusal

SECONDS_BETWEEN_PROGRESS_LINES = 2
NICENESS = 2  # For long work. At 5, a crowd starves it, while it may hold the database's lock.


class OfficeCommand(BaseCommand):
    """A command that prints a refusal's cause without a traceback."""

    requires_system_checks: list[str] = []  # They would import every page, for nothing.
    needs_database = True  # False for a command that uses none, or that migrates it itself.

    def run_from_argv(self, argv: list[str]) -> None:
        """Gives way to the pages of a server that may be running beside it, as a job does."""
        if self.needs_database and sys.platform != "win32":
            os.nice(NICENESS)
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                require_migrated()
            return super().execute(*args, **options)
        except BrokenPipeError:
            raise
        except (Refusal, PermissionDenied, OSError) as cause:
            raise CommandError(str(cause)) from cause
        except (OperationalError, InterfaceError) as cause:
            message = _("The database cannot be used: %(cause)s") % {"cause": cause}
            raise CommandError(message) from cause

    def say(self, message: object) -> None:
        """Writes a message to standard error, so that results can be piped."""
        self.stderr.write(str(message), style_func=str)

    def say_findings(self, subject: object, findings: list[Finding]) -> None:
        if findings:
            self.say("\n  ".join([f"{subject}:", *map(str, findings)]))

    def progress(self, label: object) -> Callable[[int, int], None]:
        """Returns a callback taking (done, total), which is silent unless the work is long."""
        last_said = time.monotonic()

        def report(done: int, total: int) -> None:
            nonlocal last_said
            if time.monotonic() - last_said >= SECONDS_BETWEEN_PROGRESS_LINES:
                last_said = time.monotonic()
                self.say(f"{label}: {done:,} / {total:,}")

        return report

    def add_dry_run(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--dry-run", action="store_true", help=_("say what would happen, and change nothing")
        )

    @contextmanager
    def all_or_nothing(self, dry_run: bool = False) -> Iterator[None]:
        """Runs the block in one transaction, which a dry run rolls back."""
        with atomic_with_commit_steps():
            yield
            if dry_run:
                transaction.set_rollback(True)
                self.say(_("Dry run: nothing was changed."))
