"""The `family_link` command."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from families.links import replace_links, revoke_links


class Command(OfficeCommand):
    help = _("Prints a new private address for a player's family, and ends any earlier one.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", metavar="ID", help=_("the player's number"))
        parser.add_argument(
            "--revoke", action="store_true", help=_("end the family's links, and make no new one")
        )
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        with self.all_or_nothing(options["dry_run"]):
            if options["revoke"]:
                revoke_links(COMMAND_LINE, options["id"])
                return
            card = replace_links(COMMAND_LINE, options["id"])
        if not options["dry_run"]:
            self.stdout.write(settings.SITE_URL + card.path)
