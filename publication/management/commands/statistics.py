"""The `statistics` command."""

from argparse import ArgumentParser
from datetime import MAXYEAR
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from accounts.places.authorities import find_authority
from common.commands import OfficeCommand
from common.findings import Refusal, text
from publication.statistics.annual_report import AnnualReport
from publication.statistics.counting import count_two_years
from rating_engine import RULEBOOKS

FIRST_YEAR = 1000


class Command(OfficeCommand):
    help = _("Prints the annual report, with exact figures.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", required=True, choices=list(RULEBOOKS))
        parser.add_argument("--year", required=True, type=int)
        parser.add_argument(
            "--authority", default="", help=_("such as 广东/深圳; by default the national office")
        )
        parser.add_argument("--json", action="store_true", help=_("print the report as JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        if not FIRST_YEAR <= options["year"] <= MAXYEAR:
            raise Refusal(text("--year needs four digits, such as 2025."))
        authority = find_authority(options["authority"])
        totals = count_two_years(COMMAND_LINE, options["system"], options["year"])
        report = AnnualReport(totals, authority, is_public=False)
        if options["json"]:
            self.stdout.write(msgspec.json.format(msgspec.json.encode(report.as_json())).decode())
            return
        self.stdout.write(report.subject)
        for table in report.tables():
            self.stdout.write(f"\n{table.title}")
            for row in [table.header, *table.rows]:
                self.stdout.write("\t".join("" if cell is None else str(cell) for cell in row))
