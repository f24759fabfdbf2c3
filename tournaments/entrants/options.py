"""The command options that identify entrants, as the arbiter's desk does on screen."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from common.findings import Refusal, text
from common.spreadsheets.cells import parse_sex
from tournaments.entrants.identifying import confirm_candidates, enter_newcomers
from tournaments.models import Submission


def add_entrant_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(_("entrants whom no number or ID matches"))
    group.add_argument(
        "--register-new", action="store_true", help=_("register entrants who have no candidate")
    )
    group.add_argument(
        "--new-sex",
        metavar="M|F",
        help=_("the sex of those newcomers for whom the file gives none"),
    )
    group.add_argument(
        "--confirm-candidates",
        action="store_true",
        help=_("confirm each candidate who is the only one to fit"),
    )


def identify_by_options(draft: Submission, options: Mapping[str, Any]) -> None:
    """Identifies the draft's entrants as the options of `add_entrant_options` ask."""
    if options["new_sex"] and not options["register_new"]:
        raise Refusal(text("--new-sex is for newcomers: add --register-new."))
    # Newcomers go first. Otherwise an entrant whose only candidate has just been confirmed as
    # someone else would count as new, and not as in doubt.
    if options["register_new"]:
        sex = parse_sex(options["new_sex"]) if options["new_sex"] else ""
        enter_newcomers(COMMAND_LINE, draft, sex)
    if options["confirm_candidates"]:
        confirm_candidates(COMMAND_LINE, draft)
