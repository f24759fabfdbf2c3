"""The `submit` command."""

from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from accounts.authorities import AuthorityTree
from common.commands import OfficeCommand
from common.findings import Refusal, errors_in, refusals_about, text
from common.spreadsheets.reading import read_bytes
from players.storing import lock_register
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.approval.review import review
from ratings.systems import lock_systems
from tournaments.entrants.options import add_entrant_options, identify_by_options
from tournaments.formats.game_list.round_files import join_round_files
from tournaments.formats.options import add_report_options, read_with_options
from tournaments.report import Reading
from tournaments.submissions.drafts import OriginalFile, start_draft
from tournaments.submissions.rules_option import add_rules_option, attach_rules_by_option
from tournaments.submissions.submitting import submit
from tournaments.validation.submission_findings import check_submission


class Command(OfficeCommand):
    help = _(
        "Submits each file as an event, all or none, and prints a line for each that starts with "
        "its id."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--approve", action="store_true", help=_("approve each event too"))
        parser.add_argument(
            "--waive", default="", metavar="REASON", help=_("waive every breach, for this reason")
        )
        add_rules_option(parser)
        add_entrant_options(parser)
        add_report_options(parser)
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["waive"] and not options["approve"]:
            raise Refusal(
                text(
                    "A waiver is given in approving: add --approve, or give it to the approve "
                    "command."
                )
            )
        files = []
        for path in options["files"]:
            with refusals_about(path):
                files.append(OriginalFile(str(path), read_bytes(path)))
        file_sets = join_round_files(files, encoding_of=lambda file: options.get("encoding"))
        lines = []
        progress = self.progress(_("Files"))
        with self.all_or_nothing(options["dry_run"]):
            if options["approve"]:
                lock_systems()
                lock_register()
            for done, file_set in enumerate(file_sets, 1):
                with refusals_about(file_set.name):
                    for reading in read_with_options(file_set.source, options):
                        lines.append(self._submit(reading, file_set.files, options))
                progress(done, len(file_sets))
        self.stdout.write("\n".join(lines))

    def _submit(self, reading: Reading, files: list[OriginalFile], options: dict[str, Any]) -> str:
        if reading.report.authority and not errors_in(reading.findings):
            AuthorityTree().find_or_add(COMMAND_LINE, reading.report.authority)
        draft = start_draft(COMMAND_LINE, reading, files)
        identify_by_options(draft, options)
        attach_rules_by_option(draft, options)
        submit(COMMAND_LINE, draft)
        names = ", ".join(Path(file.name).name for file in files)
        show = partial(self.say_findings, f"{names} {reading.section}".strip())
        if not options["approve"]:
            show([*check_submission(draft, candidates_for=COMMAND_LINE), *review(draft).findings])
            return f"{draft.section_id}\tsubmitted\t\t{draft.section.name}"
        decisions = Decisions.requested(draft.report, options["waive"])
        approval = approve(COMMAND_LINE, draft, decisions, show)
        return f"{draft.section_id}\tapproved\t{approval.list_date}\t{draft.section.name}"
