"""The `restore` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from operations.backups.restoring import restore_backup


class Command(OfficeCommand):
    help = _("Restores a backup into an office that holds no data, on SQLite or PostgreSQL.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        self.add_dry_run(parser)

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        manifest = restore_backup(COMMAND_LINE, file, dry_run, self.progress(_("Rows copied")))
        counts = {"rows": manifest.rows, "files": manifest.uploads}
        self.stdout.write(f"{file}: " + _("Restored %(rows)s rows and %(files)s files") % counts)
        if dry_run:
            self.say(_("Dry run: nothing was changed."))
