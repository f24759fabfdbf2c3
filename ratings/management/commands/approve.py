"""The `approve` command."""

from argparse import ArgumentParser
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.findings import Refusal, refusals_about, text
from players.storing import lock_register
from ratings.approval.approving import DecidedVersion, approve_sections
from ratings.approval.decisions import Decisions
from ratings.models import Approval
from ratings.systems import lock_systems
from tournaments.access import lock_tournament
from tournaments.models import Section, Submission


class Command(OfficeCommand):
    help = _("Approves submitted events, all or none.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", nargs="+", type=int, metavar="ID")
        parser.add_argument(
            "--waive", default="", metavar="REASON", help=_("waive every breach, for this reason")
        )
        parser.add_argument(
            "--cm", type=int, help=_("the standard for first ratings in local chess; needs --waive")
        )
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        lines = {}
        with self.all_or_nothing(options["dry_run"]):
            # Take every lock first, since the first approval takes the last one: the edition's.
            lock_systems()
            for tournament_id in sorted(_by_tournament(options["ids"])):
                lock_tournament(COMMAND_LINE, tournament_id)
            lock_register()
            for versions in _by_tournament(options["ids"]).values():
                ids = ", ".join(str(version.section_id) for version in versions)
                decided = [DecidedVersion(each, _decisions(each, options)) for each in versions]
                with refusals_about(text("Event %(id)s", id=ids)):
                    for approval in approve_sections(COMMAND_LINE, decided):
                        lines[approval.pk] = approved_line(approval)
        self.stdout.write("\n".join(lines[key] for key in dict.fromkeys(options["ids"])))


def approved_line(approval: Approval) -> str:
    return f"{approval.pk}\tapproved\t{approval.list_date}\t{approval.section.name}"


def _by_tournament(ids: list[int]) -> dict[int, list[Submission]]:
    """Returns the versions to approve, by their tournament's id."""
    waiting = Section.objects.filter(state=Section.State.SUBMITTED)
    by_tournament: dict[int, list[Submission]] = {}
    for key in dict.fromkeys(ids):
        section = waiting.filter(pk=key).first()
        with refusals_about(text("Event %(id)s", id=key)):
            if not (section and section.current):
                raise Refusal(text("No event with this id is awaiting approval."))
        by_tournament.setdefault(section.tournament_id, []).append(section.current)
    return by_tournament


def _decisions(version: Submission, options: dict[str, Any]) -> Decisions:
    decisions = Decisions.requested(version.report, options["waive"])
    if options["cm"] is None:
        return decisions
    return msgspec.structs.replace(decisions, cm=options["cm"])
