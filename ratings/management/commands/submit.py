"""The `submit` command."""

from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from accounts.places.authorities import AuthorityTree
from common.commands import OfficeCommand
from common.findings import Refusal, errors_in, refusals_about, text
from common.spreadsheets.reading import read_bytes
from players.storing import lock_register
from ratings.approval.approving import DecidedVersion, approve_sections
from ratings.approval.decisions import Decisions
from ratings.approval.review import review
from ratings.management.commands.approve import approved_line
from ratings.systems import lock_systems
from tournaments.entrants.options import add_entrant_options, identify_by_options
from tournaments.entrants.recurring import join_recurring_newcomers
from tournaments.formats.game_list.round_files import join_round_files
from tournaments.formats.options import add_report_options, read_with_options
from tournaments.report import Reading
from tournaments.submissions.rules_option import add_rules_option, attach_rules_by_option
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.submitting import submit_tournament
from tournaments.submissions.whole import (
    BOTH_CHESS_SYSTEMS,
    GroupUpload,
    open_drafts,
    start_tournament,
)
from tournaments.validation.submission_findings import check_submission


class Command(OfficeCommand):
    help = _(
        "Submits each file as a tournament, all or none, and prints a line for each section that "
        "starts with its id."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--approve", action="store_true", help=_("approve each event too"))
        parser.add_argument(
            "--waive", default="", metavar="REASON", help=_("waive every breach, for this reason")
        )
        parser.add_argument(
            "--both-chess", action="store_true", help=_("count for both amateur and local chess")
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
                    readings = read_with_options(file_set.source, options)
                    lines += self._submit(readings, file_set.files, options)
                progress(done, len(file_sets))
        self.stdout.write("\n".join(lines))

    def _submit(
        self, readings: list[Reading], files: list[OriginalFile], options: dict[str, Any]
    ) -> list[str]:
        """Submits one file's sections as a tournament, and returns a line for each."""
        for reading in readings:
            if reading.report.authority and not errors_in(reading.findings):
                AuthorityTree().find_or_add(COMMAND_LINE, reading.report.authority)
        groups = [GroupUpload(reading, files) for reading in readings]
        systems = BOTH_CHESS_SYSTEMS if options["both_chess"] else ()
        tournament = start_tournament(COMMAND_LINE, groups, systems)
        drafts = open_drafts(COMMAND_LINE, tournament)
        for draft in drafts:
            identify_by_options(draft, options)
        if options["register_new"]:
            join_recurring_newcomers(COMMAND_LINE, drafts, options["confirm_candidates"])
        attach_rules_by_option(drafts[0], options)
        versions = submit_tournament(COMMAND_LINE, tournament)

        names = ", ".join(Path(file.name).name for file in files)
        lines = []
        decided = []
        for version in versions:
            section = version.section
            label = f"{names} {readings[section.position - 1].section}".strip()
            show = partial(self.say_findings, f"{label} {section.system}" if systems else label)
            if options["approve"]:
                decisions = Decisions.requested(version.report, options["waive"])
                decided.append(DecidedVersion(version, decisions, show))
            else:
                findings = check_submission(version, candidates_for=COMMAND_LINE)
                show([*findings, *review(version).findings])
                lines.append(f"{section.pk}\tsubmitted\t\t{section.name}")
        if decided:
            lines = [approved_line(each) for each in approve_sections(COMMAND_LINE, decided)]
        return lines
