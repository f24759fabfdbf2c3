"""The `import_list` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.spreadsheets.cells import parse_date
from common.spreadsheets.reading import read_bytes
from players.importing.options import add_import_options
from players.importing.register_files import ImportOptions
from rating_engine import RULEBOOKS
from ratings.opening.columns import OPENING, UNFINISHED
from ratings.opening.files import import_list, parse_opening


class Command(OfficeCommand):
    help = _("Loads a system's opening list, and registers those on it who are not yet known.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_import_options(parser)
        parser.add_argument("--system", required=True, choices=RULEBOOKS)
        parser.add_argument("--date", required=True, help=_("the list's date, such as 2025-01-01"))
        parser.add_argument(
            "--unfinished", metavar="FILE", help=_("a table of results towards first ratings")
        )
        parser.add_argument(
            "--replace", action="store_true", help=_("replace an opening list that no list follows")
        )
        self.add_dry_run(parser)

    def handle(
        self, *, file: str, system: str, unfinished: str | None, replace: bool, **options: Any
    ) -> None:
        day = parse_date(options["date"])
        encoding = options["encoding"]
        source = OPENING.read(read_bytes(file), options["column"], options["sheet"], encoding)
        results = UNFINISHED.read(read_bytes(unfinished), encoding=encoding) if unfinished else None
        import_options = ImportOptions(
            rename=options["rename"],
            id_prefix=options["id_prefix"],
            progress=self.progress(_("Players")),
        )
        opening_file = parse_opening(source, options["id_prefix"])
        with self.all_or_nothing(options["dry_run"]):
            opening = import_list(
                COMMAND_LINE,
                system,
                day,
                opening_file,
                options=import_options,
                results=results,
                replace=replace,
            )
        for finding in opening.imported.findings:
            self.say(finding)
        for assumption in opening.assumptions:
            self.say(assumption)
        self.say(opening.imported.summary)
        if options["dry_run"]:
            self.say(opening.publicity)
        self.stdout.write(str(opening.summary))
