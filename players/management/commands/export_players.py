from argparse import ArgumentParser
from itertools import chain
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from players.importing import export_players
from ratings_office.commands import OfficeCommand
from ratings_office.sheets import Page, csv_chunks, write_xlsx


class Command(OfficeCommand):
    help = _("Prints the register as CSV, private facts included, in the columns that import_players reads.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--xlsx", type=Path, metavar="FILE", help=_("write this workbook instead"))

    def handle(self, *, xlsx: Path | None, **options: Any) -> None:
        header, rows = export_players(COMMAND_LINE)
        if xlsx:
            with xlsx.open("wb") as target:
                write_xlsx(target, [Page(_("Players"), header, rows, text_columns=[0])])
        else:
            for chunk in csv_chunks(chain([header], rows), bom=False):
                self.stdout.write(chunk, ending="")
