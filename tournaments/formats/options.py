"""The command options that supply what a result file lacks.

An option that disagrees with the file wins, with a note. The system is the exception: there it is an error.
"""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from common.findings import text
from rating_engine import RULEBOOKS
from tournaments.formats import Source, checked, parse_source
from tournaments.formats.shared.fields import (
    ANNEX_NAMES,
    EVENT_FIELDS,
    FORMATS,
    LEVELS,
    parse_cells,
)
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import error, note


def _option(field: str) -> str:
    return "--" + field.replace("_", "-")


def add_report_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(_("what the file lacks"))
    values = {
        "system": ", ".join(RULEBOOKS),
        "name": _("the event's name"),
        "start": _("first day, as 2025-03-01"),
        "end": _("last day, as 2025-03-07"),
        "format": ", ".join(FORMATS),
        "level": ", ".join(LEVELS),
        "rounds": _("number of rounds"),
        "minutes": _("minutes for each player"),
        "increment": _("seconds added a move"),
        "place": _("where it was played"),
        "authority": _("the event's authority, as 广东/深圳"),
        "cm": _("the event's Cm (local chess)"),
        "annex": _("a national event's name in the annex (local chess)")
        + ": "
        + ", ".join(ANNEX_NAMES),
        "program": _("the pairing program"),
        "chief_arbiter": _("the chief arbiter's name"),
        "pairing_officer": _("the chief pairing officer's name"),
        "organiser": _("the organiser's name"),
        "entry_fees": _("entry fees collected, in yuan"),
    }
    marks = {
        "founding": _("ask for a founding event (draughts)"),
        "chief_arbiter_signed": _("the chief arbiter has signed"),
        "pairing_officer_signed": _("the chief pairing officer has signed"),
        "organiser_qualified": _("the organiser is a qualified legal entity"),
    }
    for field, purpose in values.items():
        group.add_argument(_option(field), help=purpose)
    for field, purpose in marks.items():
        group.add_argument(_option(field), action="store_const", const="yes", help=purpose)
    group.add_argument(
        "--section", help=_("one event of a file that holds several, by its name or position")
    )


def read_with_options(source: Source, options: Mapping[str, Any]) -> list[Reading]:
    """The file's events, or the one that `--section` names. Like `read_file`, it never raises."""
    cells = {field: str(options[field]) for field in EVENT_FIELDS if options.get(field) is not None}
    given, faults = parse_cells(cells, EVENT_FIELDS)
    if faults:
        places = {field: text("option %(option)s", option=_option(field)) for field in faults}
        return [
            Reading(
                Report(),
                [error("bad-option", faults[field].message, places[field]) for field in faults],
            )
        ]
    readings = parse_source(source, given.pop("system", None))
    if options.get("section") and (len(readings) > 1 or readings[0].report.games):
        readings = [_section(readings, str(options["section"]))]
    return [checked(_supplied(reading, given)) for reading in readings]


def read_one(source: Source, options: Mapping[str, Any]) -> Reading:
    """For a command that takes one event: a file with several is an error, unless `--section` picks one."""
    readings = read_with_options(source, options)
    return readings[0] if len(readings) == 1 else _choose_a_section(readings)


def _section(readings: list[Reading], wanted: str) -> Reading:
    named = [reading for reading in readings if reading.section == wanted]
    chosen = named or [
        reading for position, reading in enumerate(readings, 1) if str(position) == wanted
    ]
    return chosen[0] if len(chosen) == 1 else _choose_a_section(readings)


def _choose_a_section(readings: list[Reading]) -> Reading:
    sections = "; ".join(
        f"{position} {reading.section}".strip() for position, reading in enumerate(readings, 1)
    )
    message = text(
        "Choose one of the file's events with --section: %(sections)s.", sections=sections
    )
    return Reading(Report(system=readings[0].report.system), [error("several-sections", message)])


def _supplied(reading: Reading, given: Mapping[str, Any]) -> Reading:
    settled = {f"unclear-{field}" for field in given}
    reading.findings = [finding for finding in reading.findings if finding.code not in settled]
    for field, value in given.items():
        own = getattr(reading.report, field)
        if own is not None and own is not False and own != value:
            message = text(
                "The file gives %(own)s; the option's %(value)s was used.", own=own, value=value
            )
            reading.findings.append(
                note("overridden", message, text("option %(option)s", option=_option(field)))
            )
        setattr(reading.report, field, value)
    return reading
