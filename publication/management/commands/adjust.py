"""The `adjust` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from common.findings import Finding, Refusal, text
from common.spreadsheets.cells import parse_date
from common.spreadsheets.reading import read_bytes
from players.importing.options import add_reading_options
from publication.corrections.adjustment_files import ADJUSTMENTS, read_adjustment_table
from publication.corrections.command import CorrectionCommand
from publication.corrections.requests import Adjust, Request
from rating_engine import RULEBOOKS


class Command(CorrectionCommand):
    help = _("Sets or removes ratings on one list by decision, and revises the lists that follow.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", metavar="ID", nargs="?", help=_("the player's number"))
        parser.add_argument("--system", required=True, choices=RULEBOOKS)
        parser.add_argument("--date", required=True, help=_("the list's date, such as 2025-01-01"))
        decision = parser.add_mutually_exclusive_group(required=True)
        decision.add_argument("--rating", type=int, metavar="N", help=_("the new rating"))
        decision.add_argument("--remove", action="store_true", help=_("remove the rating"))
        decision.add_argument("--undo", action="store_true", help=_("take an adjustment back"))
        decision.add_argument("--file", help=_("a table of many players, in place of ID"))
        add_reading_options(parser)
        super().add_arguments(parser)

    def build_request(self, options: dict[str, Any]) -> Request:
        system = options["system"]
        list_date = parse_date(options["date"])
        number = options["id"]
        if (number is None) == (options["file"] is None):
            raise Refusal(text("Give either a player's number or --file."))
        if options["remove"]:
            return Adjust(system, list_date, removed=[number])
        if options["undo"]:
            return Adjust(system, list_date, taken_back=[number])
        if number is not None:
            return Adjust(system, list_date, ratings={number: options["rating"]})

        data = read_bytes(options["file"])
        source = ADJUSTMENTS.read(data, options["column"], options["sheet"], options["encoding"])
        notes: list[Finding] = []
        request = read_adjustment_table(system, list_date, source, notes)
        self.say_findings(options["file"], notes)
        return request
