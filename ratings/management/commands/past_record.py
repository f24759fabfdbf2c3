"""The `past_record` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.findings import refusals_about
from common.spreadsheets.cells import parse_date
from common.spreadsheets.reading import read_bytes
from players.importing.options import add_table_options
from rating_engine import RULEBOOKS
from ratings.models import PastRecord
from ratings.opening.columns import OPENING
from ratings.past.identifying import PastAnswers
from ratings.past.loading import load_record, remove_record
from ratings.past.sources import PastSource, read_past_events, read_past_list
from tournaments.access import require_system
from tournaments.formats.options import add_report_options
from tournaments.submissions.sources import OriginalFile


class Command(OfficeCommand):
    help = _("Keeps lists and events from before the opening list, which are shown and not rated.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        load_list = actions.add_parser("load-list", help=_("load an older list"))
        add_table_options(load_list)
        load_list.add_argument(
            "--date", required=True, help=_("the list's date, such as 2025-01-01")
        )
        load_events = actions.add_parser("load-events", help=_("load older events' result files"))
        load_events.add_argument("files", nargs="+", type=Path, metavar="FILE")
        add_report_options(load_events)
        show = actions.add_parser("show", help=_("print what is loaded"))
        remove = actions.add_parser("remove", help=_("remove a list or an event"))
        remove.add_argument("id", type=int, metavar="ID")
        remove.add_argument(
            "--reason", required=True, help=_("why; kept in the audit log, and never public")
        )

        for action in (load_list, show, remove):
            action.add_argument("--system", required=True, choices=RULEBOOKS)
        for action in (load_list, load_events):
            action.add_argument(
                "--confirm-candidates",
                action="store_true",
                help=_("confirm each candidate who is the only one to fit"),
            )
            action.add_argument(
                "--leave-out", action="store_true", help=_("leave out those who are not identified")
            )
        for action in (load_list, load_events, remove):
            self.add_dry_run(action)

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        system = require_system(COMMAND_LINE, options["system"])
        if action == "show":
            self._print(list(PastRecord.objects.filter(system=system)))
        elif action == "remove":
            with self.all_or_nothing(options["dry_run"]):
                remove_record(COMMAND_LINE, system, options["id"], options["reason"])
        elif action == "load-list":
            self._load(system, [_read_list(options)], options)
        else:
            files = [OriginalFile(str(path), read_bytes(path)) for path in options["files"]]
            self._load(system, read_past_events(files, options), options)

    def _load(self, system: str, sources: list[PastSource], options: dict[str, Any]) -> None:
        answers = PastAnswers(
            confirm_candidates=options["confirm_candidates"], leave_out=options["leave_out"]
        )
        records = []
        with self.all_or_nothing(options["dry_run"]):
            for source in sources:
                loaded = load_record(COMMAND_LINE, system, source, answers)
                left_out = [line.as_finding() for line in loaded.left_out]
                self.say_findings(source.label, source.notes + left_out)
                records.append(loaded.record)
        self._print(records)

    def _print(self, records: list[PastRecord]) -> None:
        for each in records:
            fields = [each.pk, each.kind, each.date, each.players, each.left_out, each.name]
            self.stdout.write("\t".join(map(str, fields)))


def _read_list(options: dict[str, Any]) -> PastSource:
    path = options["file"]
    day = parse_date(options["date"])
    data = read_bytes(path)
    with refusals_about(path):
        tables = OPENING.read(data, options["column"], options["sheet"], options["encoding"])
        return read_past_list(path, tables, day, options["id_prefix"])
