"""What the commands that correct history share."""

from argparse import ArgumentParser
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from players.privacy.consent_log import consent_sentence
from publication.corrections.applying import apply_correction
from publication.corrections.outcomes import CorrectionOutcome, PendingFigures
from publication.corrections.requests import Request
from ratings.storage.tally import EntryFigures

REASON_HELP = _("why; kept in the audit log, and never public")


class CorrectionCommand(OfficeCommand):
    """Applies a correction, and prints a line for each entry or pending figure that changes."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--reason", required=True, help=REASON_HELP)
        self.add_dry_run(parser)

    def build_request(self, options: dict[str, Any]) -> Request:
        """Returns the correction that the options ask for. It runs inside the transaction."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        with self.all_or_nothing(options["dry_run"]):
            progress = self.progress(_("Lists"))
            request = self.build_request(options)
            applied = apply_correction(
                COMMAND_LINE,
                request,
                options["reason"],
                progress=progress,
                is_preview=options["dry_run"],
            )
        self.print_outcome(applied.outcome)

    def print_outcome(self, outcome: CorrectionOutcome) -> None:
        for change in [*outcome.lists, *outcome.coming]:
            where = f"{change.system}\t{change.date}\t{change.revision or ''}"
            for entry in change.entries:
                before = format_entry(entry.before)
                after = format_entry(entry.after)
                self.stdout.write(f"{where}\t{entry.player}\t{before}\t{after}")
        for pending in outcome.pending:
            where = f"pending\t{pending.section}\t"  # It has no revision.
            before = _format_pending(pending.before)
            after = _format_pending(pending.after)
            self.stdout.write(f"{where}\t{pending.player}\t{before}\t{after}")
        for moved in outcome.moved:
            message = _("Event %(section)s moves from the list of %(before)s to that of %(after)s.")
            self.say(message % moved._asdict())
        for consent in outcome.consents:
            self.say(str(consent_sentence(consent.player, consent.before, consent.after)))
        for number in outcome.overruled:
            self.say(_("%(id)s: the list's own tests overrule this rating.") % {"id": number})
        counts = {"lists": len(outcome.lists), "players": len(outcome.players)}
        self.say(_("Lists revised: %(lists)s. Players affected: %(players)s.") % counts)


def format_entry(entry: EntryFigures | None) -> str:
    if entry is None:
        return "-"
    rating = "" if entry.rating is None else f" {entry.rating}"
    return f"{entry.status}{rating} {entry.games} {entry.last_played.isoformat()}"


def _format_pending(figures: PendingFigures | None) -> str:
    if figures is None:
        return "-"
    if figures.change is not None:
        points = Decimal(figures.change).scaleb(-2)
        return f"{points:+}"
    return str(figures.first_rating or "-")
