"""The `erase_player` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from families.erasure.erasing import check_reason, erase_player, preview_erasure


class Command(OfficeCommand):
    help = _("Removes everything that identifies a player, for good. Every rating stays.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", metavar="ID")
        parser.add_argument(
            "--reason", required=True, help=_("why; kept in the audit log, and never public")
        )
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        number = options["number"]
        check_reason(options["reason"])
        preview = preview_erasure(COMMAND_LINE, number)
        self.stdout.write(
            _("Records: %(numbers)s. Versions of reports: %(reports)s. Original files: %(files)s.")
            % {
                "numbers": ", ".join(preview.numbers),
                "reports": preview.reports,
                "files": preview.originals,
            }
        )
        for event in preview.doubtful_events:
            self.say(
                _("Event %(id)s has an entrant of this name who may be someone else, and stays.")
                % {"id": event}
            )
        if options["dry_run"]:
            self.say(_("Dry run: nothing was changed."))
        else:
            self.say(erase_player(COMMAND_LINE, number, options["reason"]))
