"""The `import_archive` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.findings import Refusal, refusals_about, text
from common.spreadsheets.cells import parse_sex
from common.spreadsheets.reading import read_bytes
from ratings.archives.applying import apply_plan
from ratings.archives.files import files_at
from ratings.archives.plans import NEWCOMER, make_plan, read_plan, write_plan
from ratings.archives.sections import ArchiveSection, read_sections
from tournaments.formats.options import add_report_options


class Command(OfficeCommand):
    help = _(
        "Loads result files, folders and zips in two steps: --plan writes who each entrant is "
        "taken to be, and --apply submits and approves them all, or none."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        step = parser.add_mutually_exclusive_group(required=True)
        step.add_argument(
            "--plan", type=Path, metavar="FILE", help=_("write the plan, and store nothing")
        )
        step.add_argument(
            "--apply", type=Path, metavar="FILE", help=_("load the archive by this plan")
        )
        parser.add_argument("--reason", default="", help=_("waive every breach, for this reason"))
        parser.add_argument(
            "--new-sex",
            metavar="M|F",
            help=_("the sex of those newcomers for whom the file gives none"),
        )
        add_report_options(parser)
        self.add_dry_run(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["section"]:
            raise Refusal(text("An archive is loaded whole. For one section, use submit."))
        files = files_at(options["paths"], leaving_out=options["plan"] or options["apply"])
        sections = read_sections(files, options)
        if options["plan"]:
            self._plan(sections, options["plan"])
        else:
            self._apply(sections, options)

    def _plan(self, sections: list[ArchiveSection], path: Path) -> None:
        if path.is_file() and path.stat().st_size:
            # A slip of the command line must not write over a result file.
            with refusals_about(text("%(path)s exists, and is not a plan", path=path)):
                read_plan(read_bytes(path))
        rows = make_plan(COMMAND_LINE, sections)
        path.write_bytes(write_plan(rows))
        summary = text(
            "Sections: %(sections)s; entries: %(entries)s; newcomers: %(newcomers)s; "
            "questions: %(questions)s.",
            sections=len(sections),
            entries=len(rows),
            newcomers=len({row.person for row in rows if row.person.startswith(NEWCOMER)}),
            questions=len({row.question for row in rows if row.question}),
        )
        self.say(summary)

    def _apply(self, sections: list[ArchiveSection], options: dict[str, Any]) -> None:
        with refusals_about(options["apply"]):
            plan = read_plan(read_bytes(options["apply"]))
        with self.all_or_nothing(options["dry_run"]):
            events = apply_plan(
                COMMAND_LINE,
                sections,
                plan,
                reason=options["reason"],
                new_sex=parse_sex(options["new_sex"]) if options["new_sex"] else "",
                progress=self.progress(_("Events")),
            )
        for event in events:
            self.say_findings(event.section.label, event.findings)
            name = event.section.report.name
            self.stdout.write(f"{event.event_id}\tapproved\t{event.list_date}\t{name}")
