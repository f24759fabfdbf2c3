"""The command options that supply what a result file lacks.

An option that disagrees with the file wins, with a note. Only a different system is an error.
"""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from common.findings import Text, text
from common.spreadsheets.encodings import add_encoding_option
from rating_engine import RULEBOOKS
from tournaments.formats import FileSource, check_reading, parse_source
from tournaments.formats.shared.fields import (
    ANNEX_NAMES,
    EVENT_FIELDS,
    FORMATS,
    LEVELS,
    parse_cells,
)
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import error, note


def _option_name(field: str) -> str:
    return "--" + field.replace("_", "-")


def _option_place(field: str) -> Text:
    return text("option %(option)s", option=_option_name(field))


def add_report_options(parser: ArgumentParser) -> None:
    """Adds an option for each of an event's facts, and `--section`."""
    annex_help = _("a national event's name in the annex (local chess)")
    add_encoding_option(parser)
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
        "annex": f"{annex_help}: {', '.join(ANNEX_NAMES)}",
        "program": _("the pairing program"),
        "chief_arbiter": _("the chief arbiter's name"),
        "pairing_officer": _("the chief pairing officer's name"),
        "organiser": _("the organiser's name"),
        "entry_fees": _("entry fees collected, in yuan"),
    }
    flags = {
        "founding": _("ask for a founding event (draughts)"),
        "chief_arbiter_signed": _("the chief arbiter has signed"),
        "pairing_officer_signed": _("the chief pairing officer has signed"),
        "organiser_qualified": _("the organiser is a qualified legal entity"),
    }
    for field, help_text in values.items():
        group.add_argument(_option_name(field), help=help_text)
    for field, help_text in flags.items():
        group.add_argument(_option_name(field), action="store_const", const="yes", help=help_text)
    group.add_argument(
        "--section", help=_("one event of a file that holds several, by its name or position")
    )


def read_with_options(source: FileSource, options: Mapping[str, Any]) -> list[Reading]:
    """Returns the file's events, or the one that `--section` names. Faults come as findings."""
    cells = {field: str(options[field]) for field in EVENT_FIELDS if options.get(field) is not None}
    given = parse_cells(cells, EVENT_FIELDS)
    if given.faults:
        errors = [
            error("bad-option", cause, _option_place(field))
            for field, cause in given.faults.items()
        ]
        return [Reading(Report(), errors)]

    readings = parse_source(
        source, given.values.pop("system", None), encoding=options.get("encoding")
    )
    # A file that could not be read keeps its own errors, whichever section was asked for.
    was_read = len(readings) > 1 or bool(readings[0].report.games)
    if options.get("section") and was_read:
        readings = [_pick_section(readings, str(options["section"]))]
    for reading in readings:
        _apply_options(reading, given.values)
    return [check_reading(reading) for reading in readings]


def read_one_event(source: FileSource, options: Mapping[str, Any]) -> Reading:
    """Returns the file's one event. Several are an error, unless `--section` picks one."""
    readings = read_with_options(source, options)
    return readings[0] if len(readings) == 1 else _ask_for_section(readings)


def _pick_section(readings: list[Reading], wanted: str) -> Reading:
    """Returns the section with this name or, if none has it, at this position."""
    named = [reading for reading in readings if reading.section == wanted]
    if len(named) == 1:
        return named[0]
    by_position = {str(position): reading for position, reading in enumerate(readings, 1)}
    if not named and wanted in by_position:
        return by_position[wanted]
    return _ask_for_section(readings)


def _ask_for_section(readings: list[Reading]) -> Reading:
    sections = "; ".join(
        f"{position} {reading.section}".strip() for position, reading in enumerate(readings, 1)
    )
    message = text(
        "Choose one of the file's events with --section: %(sections)s.", sections=sections
    )
    return Reading(Report(system=readings[0].report.system), [error("several-sections", message)])


def _apply_options(reading: Reading, given: Mapping[str, Any]) -> None:
    """Puts the options' values into the report, and drops the findings that they answer."""
    answered = {f"unclear-{field}" for field in given}
    if "start" in given or "end" in given:
        answered.add("dates-reversed")  # The dates are checked again, as they then stand.
    reading.findings = [finding for finding in reading.findings if finding.code not in answered]
    for field, value in given.items():
        in_file = getattr(reading.report, field)
        if in_file is not None and in_file is not False and in_file != value:
            message = text(
                "The file gives %(own)s; the option's %(value)s was used.", own=in_file, value=value
            )
            reading.findings.append(note("overridden", message, _option_place(field)))
        setattr(reading.report, field, value)
