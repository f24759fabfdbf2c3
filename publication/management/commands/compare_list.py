"""The `compare_list` command."""

import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.spreadsheets.cells import parse_date
from common.spreadsheets.reading import read_bytes
from common.templatetags.office import DASH
from players.importing.options import add_table_options
from publication.parallel.comparing import ListComparison, compare_list
from publication.parallel.their_list import read_their_list
from rating_engine import RULEBOOKS
from ratings.opening.columns import OPENING


class Command(OfficeCommand):
    help = _("Compares a list that was calculated elsewhere with the office's. It stores nothing.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_table_options(parser)
        parser.add_argument("--system", required=True, choices=RULEBOOKS)
        parser.add_argument("--date", required=True, help=_("the list's date"))
        parser.add_argument("--json", action="store_true", help=_("print the comparison as JSON"))

    def handle(self, *, file: str, system: str, **options: Any) -> None:
        day = parse_date(str(options["date"]))
        data = read_bytes(file)
        source = OPENING.read(data, options["column"], options["sheet"], options["encoding"])
        their_list = read_their_list(COMMAND_LINE, system, day, source, options["id_prefix"])
        comparison = compare_list(their_list, self.progress(_("Combinations of readings")))
        for note in their_list.notes:
            self.say(note)
        if not comparison.is_issued:
            self.say(_("This list is not issued yet. It is compared as it would be issued now."))
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(comparison), ensure_ascii=False, indent=2))
        else:
            self._print(comparison)

    def _print(self, comparison: ListComparison) -> None:
        self.stdout.write(str(comparison.summary))
        for each in comparison.differences:
            line = _("%(id)s: yours %(theirs)s, ours %(ours)s")
            if each.player is None:
                line = _("%(id)s: yours %(theirs)s, and not in the register")
            figures = {"theirs": each.theirs or DASH, "ours": each.ours or DASH}
            self.stdout.write(line % {"id": each.number or each.given_name, **figures})
        for suggestion in comparison.suggestions:
            options = [f"--set {name}={value}" for name, value in suggestion.values.items()]
            line = _("With %(readings)s, %(equal)s of %(compared)s would agree.")
            self.stdout.write(line % {"readings": " ".join(options), **suggestion._asdict()})
        for hint in comparison.hints:
            self.stdout.write(str(hint.message))


def _as_json(comparison: ListComparison) -> dict[str, object]:
    differences = comparison.differences
    return {
        "compared": comparison.compared,
        "equal": comparison.equal,
        "differences": [
            {"id": each.number, "theirs": each.theirs, "ours": each.ours} for each in differences
        ],
        "suggestions": [
            {"set": each.values, "compared": each.compared, "equal": each.equal}
            for each in comparison.suggestions
        ],
        "combinations": {"tried": comparison.tried, "possible": comparison.possible},
        "unknown": [
            {"id": each.number, "name": each.given_name} for each in differences if not each.player
        ],
        "hints": [
            {
                "kind": hint.kind,
                "event": hint.event,
                "players": [each.number for each in differences if each.player in hint.players],
                "message": str(hint.message),
            }
            for hint in comparison.hints
        ],
    }
