"""The `amend` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from common.spreadsheets.cells import parse_date
from publication.corrections.amendments import read_amendment
from publication.corrections.command import CorrectionCommand
from publication.corrections.requests import Request
from rating_engine import RULEBOOKS


class Command(CorrectionCommand):
    help = _("Amends a system's parameters, and revises the lists that this changes.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", required=True, choices=RULEBOOKS)
        parser.add_argument(
            "--from",
            dest="start",
            metavar="DATE",
            help=_("the first day of the new values (default: from the beginning)"),
        )
        parser.add_argument(
            "--set",
            dest="values",
            required=True,
            action="extend",
            nargs="+",
            metavar="NAME=VALUE",
            help=_("a parameter and its value, such as k=20; may be repeated"),
        )
        super().add_arguments(parser)

    def build_request(self, options: dict[str, Any]) -> Request:
        start = None if options["start"] is None else parse_date(options["start"])
        return read_amendment(options["system"], start, options["values"])
