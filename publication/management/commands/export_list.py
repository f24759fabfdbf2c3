from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from publication.lists.office_copy import office_rows, require_revision
from ratings.engine import RULEBOOKS
from ratings_office.commands import OfficeCommand
from ratings_office.sheets import csv_chunks
from ratings_office.values import parse_date


class Command(OfficeCommand):
    help = _("Prints the office's own copy of a list as CSV, with every name in full.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", required=True, choices=RULEBOOKS)
        parser.add_argument("--date", required=True, help=_("the list's date"))
        parser.add_argument("--revision", type=int, help=_("the original is 1; the latest by default"))

    def handle(self, *args: Any, **options: Any) -> None:
        revision = require_revision(options["system"], parse_date(str(options["date"])), options["revision"])
        for chunk in csv_chunks(office_rows(revision), bom=False):
            self.stdout.write(chunk, ending="")
