"""The `sign_off` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from accounts.places.authorities import find_authority
from common.commands import OfficeCommand
from common.findings import Refusal, text
from common.spreadsheets.cells import parse_date
from publication.sign_off import needs_sign_off, sign_off
from rating_engine import RULEBOOKS


class Command(OfficeCommand):
    help = _("Makes public an authority's part of a local list, and the parts below it.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        banded = [system for system in RULEBOOKS if needs_sign_off(system)]
        parser.add_argument("--date", required=True)
        parser.add_argument(
            "--authority", help=_("such as 广东/深圳; by default the national office")
        )
        parser.add_argument("--system", choices=banded, default=banded[0])
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["authority"]
        # A script's unset variable must not sign for the whole country: that cannot be taken back.
        if path is not None and not path.strip():
            message = text(
                "--authority is blank. "
                "Name one, or leave the option out to sign off the whole list."
            )
            raise Refusal(message)
        day = parse_date(options["date"])
        authority = find_authority(path or "")
        with self.all_or_nothing(options["dry_run"]):
            is_new = sign_off(COMMAND_LINE, options["system"], day, authority)
            if not is_new:
                self.say(_("That part was signed off already."))
        self.stdout.write(f"{day}\t{authority}")
