"""The `read_report` command."""

import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from common.commands import OfficeCommand
from common.findings import Refusal, errors_in, text
from tournaments.formats.json_report.writing import as_json
from tournaments.formats.options import add_report_options, read_one_event


class Command(OfficeCommand):
    help = _("Prints a result file as a JSON report, with its findings.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        add_report_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        reading = read_one_event(options["file"], options)
        self.stdout.write(json.dumps(as_json(reading), ensure_ascii=False, indent=1))
        errors = errors_in(reading.findings)
        if errors:
            raise Refusal(text("The file has errors."), errors)
