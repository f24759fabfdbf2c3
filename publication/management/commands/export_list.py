"""The `export_list` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from common.commands import OfficeCommand
from common.spreadsheets.cells import parse_date
from common.spreadsheets.writing import csv_chunks
from publication.office_copy import office_copy_rows, require_revision
from rating_engine import RULEBOOKS


class Command(OfficeCommand):
    help = _("Prints the office's own copy of a list as CSV, with every name in full.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", required=True, choices=RULEBOOKS)
        parser.add_argument("--date", required=True, help=_("the list's date"))
        parser.add_argument(
            "--revision", type=int, help=_("the original is 1; the latest by default")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        day = parse_date(str(options["date"]))
        revision = require_revision(options["system"], day, options["revision"])
        for chunk in csv_chunks(office_copy_rows(revision), bom=False):
            self.stdout.write(chunk, ending="")
