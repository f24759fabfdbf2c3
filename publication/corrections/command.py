"""What the commands that correct history share."""

from argparse import ArgumentParser
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from publication.corrections.applying import apply_correction
from publication.corrections.outcomes import Effect
from publication.corrections.requests import Request
from ratings.storage.tally import Printed


class CorrectionCommand(OfficeCommand):
    """Prints a line for each entry that changes: system, date, revision, player, before and after."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--reason", required=True, help=_("why; kept in the audit log, and never public")
        )
        self.add_dry_run(parser)

    def request(self, options: dict[str, Any]) -> Request:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        with self.all_or_nothing(options["dry_run"]):
            progress = self.progress(_("Lists"))
            outcome = apply_correction(
                COMMAND_LINE, self.request(options), options["reason"], None, progress
            ).outcome
        for system, day, revision, entries in outcome.lists:
            for number, before, after in entries:
                self.stdout.write(
                    f"{system}\t{day}\t{revision}\t{number}\t{_entry(before)}\t{_entry(after)}"
                )
        for tournament, number, old, new in outcome.pending:
            self.stdout.write(f"pending\t{tournament}\t\t{number}\t{_effect(old)}\t{_effect(new)}")
        counts = {"lists": len(outcome.lists), "players": len(outcome.players)}
        self.say(_("Lists revised: %(lists)s. Players affected: %(players)s.") % counts)


def _entry(figures: Printed | None) -> str:
    return " ".join(str(each) for each in figures if each is not None) if figures else "-"


def _effect(effect: Effect | None) -> str:
    if effect and effect.change is not None:
        return f"{Decimal(effect.change).scaleb(-2):+}"
    return str((effect and effect.first_rating) or "-")
