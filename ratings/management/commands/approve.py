"""The `approve` command."""

from argparse import ArgumentParser
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.findings import Refusal, refusals_about, text
from players.storing import lock_register
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.models import Approval
from ratings.systems import lock_systems
from tournaments.models import Section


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
        lines = []
        with self.all_or_nothing(options["dry_run"]):
            # Take every lock first, since the first approval takes the last one: the edition's.
            lock_systems()
            events = Section.objects.select_for_update()
            locked = {key: events.filter(pk=key).first() for key in sorted(options["ids"])}
            lock_register()
            for key in dict.fromkeys(options["ids"]):
                with refusals_about(text("Event %(id)s", id=key)):
                    approval = _approve(locked[key], options["waive"], options["cm"])
                lines.append(f"{key}\tapproved\t{approval.list_date}\t{approval.section.name}")
        self.stdout.write("\n".join(lines))


def _approve(section: Section | None, waive: str, cm: int | None) -> Approval:
    if not (section and section.current and section.state == Section.State.SUBMITTED):
        raise Refusal(text("No event with this id is awaiting approval."))
    decisions = Decisions.requested(section.current.report, waive)
    if cm is not None:
        decisions = msgspec.structs.replace(decisions, cm=cm)
    return approve(COMMAND_LINE, section.current, decisions)
