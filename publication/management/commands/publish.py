"""The `publish` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.spreadsheets.cells import parse_date
from publication.issuing import issue_lists
from rating_engine import RULEBOOKS


class Command(OfficeCommand):
    help = _("Issues, in order, every list that is due.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", required=True, choices=RULEBOOKS)
        parser.add_argument(
            "--through", metavar="DATE", help=_("stop at this date; never later than today")
        )
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        through = parse_date(options["through"]) if options["through"] else None
        dry_run = options["dry_run"]
        progress = self.progress(_("Lists"))
        revisions = issue_lists(COMMAND_LINE, options["system"], through, progress, dry_run)
        if dry_run:
            self.say(_("Dry run: nothing was changed."))
        for revision in revisions:
            counts = _("%(active)s active, %(inactive)s inactive, %(removed)s removed") % {
                "active": revision.active,
                "inactive": revision.inactive,
                "removed": revision.removed,
            }
            self.stdout.write(f"{revision.rating_list.date}\t{counts}\t{revision.checksum}")
        if not revisions:
            self.say(_("No list is due."))
