"""The `correct` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.findings import refusals_about
from common.spreadsheets.reading import read_bytes
from publication.corrections.command import CorrectionCommand
from publication.corrections.events import lock_approval
from publication.corrections.requests import Replace, Request
from ratings.approval.review import default_decisions
from tournaments.entrants.options import add_entrant_options, identify_by_options
from tournaments.formats.options import add_report_options, read_one_event
from tournaments.submissions.drafts import start_version
from tournaments.submissions.rules_option import add_rules_option, attach_rules_by_option
from tournaments.submissions.sources import OriginalFile


class Command(CorrectionCommand):
    help = _("Replaces an approved event's report, and revises the lists that this changes.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", type=int, metavar="ID")
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--waive", default="", metavar="REASON", help=_("waive every breach, for this reason")
        )
        add_rules_option(parser)
        add_entrant_options(parser)
        add_report_options(parser)
        super().add_arguments(parser)

    def build_request(self, options: dict[str, Any]) -> Request:
        path = options["file"]
        approval = lock_approval(options["id"])
        report_options = options | {"system": options["system"] or approval.system}
        with refusals_about(path):
            file = OriginalFile(path.name, read_bytes(path))
            reading = read_one_event(file.data, report_options)
            draft = start_version(COMMAND_LINE, approval.section, reading, [file])
            identify_by_options(draft, options)
        attach_rules_by_option(draft, options)
        self.say_findings(path.name, reading.findings)
        decisions = default_decisions(draft, approval, options["waive"])
        return Replace(submission=draft.pk, edits=draft.edits, decisions=decisions)
