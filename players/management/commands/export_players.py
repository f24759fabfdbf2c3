"""The `export_players` command."""

from argparse import ArgumentParser
from itertools import chain
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.spreadsheets.writing import csv_chunks, write_long_xlsx
from players.importing.register_files import export_players


class Command(OfficeCommand):
    help = _(
        "Prints the register as CSV, private facts included, "
        "in the columns that import_players reads."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--xlsx", type=Path, metavar="FILE", help=_("write this workbook instead")
        )

    def handle(self, *, xlsx: Path | None, **options: Any) -> None:
        sheet = export_players(COMMAND_LINE)
        if xlsx:
            with xlsx.open("wb") as target:
                write_long_xlsx(target, sheet)
        else:
            for chunk in csv_chunks(chain([sheet.header], sheet.rows), bom=False):
                self.stdout.write(chunk, ending="")
