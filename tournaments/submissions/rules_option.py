"""The command option that attaches an event's own rules."""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.findings import refusals_about
from common.spreadsheets.reading import read_bytes
from tournaments.models import Submission
from tournaments.submissions.announcing import attach_rules
from tournaments.submissions.sources import OriginalFile


def add_rules_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rules", type=Path, metavar="FILE", help=_("attach this file as the event's own rules")
    )


def attach_rules_by_option(draft: Submission, options: Mapping[str, Any]) -> None:
    """Attaches the file that `--rules` names, if it was given, to the draft's event."""
    if not options["rules"]:
        return
    path = Path(options["rules"])
    file = OriginalFile(path.name, read_bytes(path))
    with refusals_about(path):
        attach_rules(COMMAND_LINE, draft.section, file)
