"""The `withdraw` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from publication.corrections.command import CorrectionCommand
from publication.corrections.requests import Request, Withdraw


class Command(CorrectionCommand):
    help = _("Withdraws an approved event, and revises the lists that this changes.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", type=int, metavar="ID")
        parser.add_argument(
            "--waive", metavar="REASON", help=_("accepted as for correct; a withdrawal needs none")
        )
        super().add_arguments(parser)

    def build_request(self, options: dict[str, Any]) -> Request:
        return Withdraw(section=options["id"])
