"""The `import_players` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.commands import OfficeCommand
from common.spreadsheets.reading import read_bytes
from players.importing.columns import PLAYERS
from players.importing.options import add_import_options
from players.importing.parsed_files import parse_file
from players.importing.register_files import ImportOptions, import_parsed


class Command(OfficeCommand):
    help = _("Adds to or updates the register, all or nothing.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_import_options(parser)
        self.add_dry_run(parser)

    def handle(
        self, *, file: str, rename: bool, id_prefix: str, column: list[str], **options: Any
    ) -> None:
        source = PLAYERS.read(read_bytes(file), column, options["sheet"], options["encoding"])
        import_options = ImportOptions(
            rename=rename, id_prefix=id_prefix, progress=self.progress(_("Players"))
        )
        parsed = parse_file(source, id_prefix)
        with self.all_or_nothing(options["dry_run"]):
            imported = import_parsed(COMMAND_LINE, parsed, import_options)
        for finding in imported.findings:
            self.say(finding)
        self.stdout.write(str(imported.summary))
