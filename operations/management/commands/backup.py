"""The `backup` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from accounts.audit import record
from common.commands import OfficeCommand
from common.db.migration_state import is_migrated
from common.findings import text
from operations.backups.archive import holds_data
from operations.backups.writing import write_backup


class Command(OfficeCommand):
    help = _("Writes the whole office, uploads included, to one file. The office may be in use.")
    needs_database = False  # It may be waiting to be migrated.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        manifest = write_backup(file, self.progress(_("Rows copied")))
        summary = text(
            "Backed up %(rows)s rows and %(files)s files",
            rows=manifest.rows,
            files=manifest.uploads,
        )
        if is_migrated() and holds_data():
            record(COMMAND_LINE, "backup", summary)
        self.stdout.write(f"{file}: {summary}")
