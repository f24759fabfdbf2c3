"""The `transfer_player` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from accounts.places.authorities import AuthorityTree
from common.commands import OfficeCommand
from common.findings import Refusal, text
from publication.transfers import start_transfer


class Command(OfficeCommand):
    help = _("Gives a player a new home from today. Issued lists keep the old one.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", metavar="ID")
        parser.add_argument(
            "--to", required=True, metavar="AUTHORITY", help=_("the new home, such as 广东/深圳")
        )
        parser.add_argument(
            "--reason", required=True, help=_("why; kept in the audit log, and never public")
        )
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        number = options["number"]
        if not options["to"].strip():  # It would be read as the national office.
            raise Refusal(text("Name the new home."))
        with self.all_or_nothing(options["dry_run"]):
            new_home = AuthorityTree().find_or_add(COMMAND_LINE, options["to"])
            transfer = start_transfer(COMMAND_LINE, number, new_home, options["reason"])
        self.stdout.write(f"{number}\t{transfer.old_home.path}\t{new_home.path}")
