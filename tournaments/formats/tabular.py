"""Telling what a workbook or a text table holds: the template, crosstables, or neither."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from common.findings import Finding, Refusal, errors_in, text
from common.spreadsheets.reading import Sheet
from tournaments.formats.crosstable.mapping import (
    first_result_row,
    mapped_section,
    sheets_to_map,
    unknown_headers,
    unread_games,
)
from tournaments.formats.crosstable.marks import is_game
from tournaments.formats.crosstable.reading import read_crosstable
from tournaments.formats.crosstable.sections import Section, find_sections
from tournaments.formats.game_list.reading import read_game_list
from tournaments.formats.shared.facts import Fact, Facts, report_of
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import (
    MAX_GAMES,
    MAX_TABLES,
    error,
    too_big,
    too_many_tables,
)

MAX_RESULT_CELLS = 500_000


def read_tables(
    sheets: list[Sheet], system: str | None, columns: Mapping[int, str] | None
) -> list[Reading]:
    rows = [row for sheet in sheets for row in sheet.rows if any(row)]
    if len(rows) > MAX_GAMES + 10_000 or sum(map(len, rows)) > MAX_RESULT_CELLS:
        raise Refusal(too_big())
    if not columns and (reading := read_game_list(sheets, system)):
        return [reading]
    found = [(sheet, find_sections(sheet)) for sheet in sheets]
    if sum(len(sections) for _, sections in found) > MAX_TABLES:
        raise Refusal(too_many_tables())
    readings: list[Reading] = []
    to_map = sheets_to_map(sheets) if columns else []
    for sheet, sections in found:
        if columns and sheet in to_map:
            sections = list(filter(None, [mapped_section(sheet, columns)]))
        readings += _read_sheet(sheet, sections, system)
    if not readings:
        return [Reading(Report(), [_why_nothing(found)])]
    _tell_apart(readings)
    return readings


def _read_sheet(sheet: Sheet, sections: list[Section], system: str | None) -> Iterator[Reading]:
    tables = [section for section in sections if section.layout.rounds and section.rows]
    if not tables:
        row = first_result_row(sheet)
        if row is not None and any(any(map(is_game, each)) for each in sheet.rows[row : row + 5]):
            yield Reading(Report(), [unknown_headers(sheet, row)], sheet.name)
        return
    headings = sections[0].headings + (tables[0].headings if tables[0] is not sections[0] else [])
    shared = ({"name": headings[0]} if headings else {}) | sections[0].facts
    runs: list[list[Section]] = []
    for table in tables:
        if runs and runs[-1][0].runs_on_in(table):
            runs[-1].append(table)
        else:
            runs.append([table])
    events = [event for run in runs for event in _read_run(run, shared, system)]
    for section, reading in events:
        heading = section.headings[-1].cell if len(events) > 1 and section.headings else ""
        reading.section = heading or sheet.name
        if (
            heading and len(headings) < 2
        ):  # Each table has a title of its own, and there is none over them all.
            reading.report.name = heading
        yield reading


def _read_run(
    run: list[Section], shared: Facts, system: str | None
) -> list[tuple[Section, Reading]]:
    """Tables whose numbers run on are separate events if each is whole by itself, and otherwise the pages of one."""
    apart = []
    for section in run:
        apart.append((section, _read(section, shared, system)))
        if len(run) > 1 and errors_in(apart[-1][1].findings):
            pages = replace(
                run[0], rows=[row for page in run for row in page.rows], footers=run[-1].footers
            )
            return [(pages, _read(pages, shared, system))]
    return apart


def _read(section: Section, shared: Facts, system: str | None) -> Reading:
    facts = shared | section.facts
    named = report_of({"system": facts.get("system", Fact("", section.sheet.where(0)))})[0].system
    reading = read_crosstable(section, facts, named or system)
    reading.findings += unread_games(section)
    return reading


def _tell_apart(readings: list[Reading]) -> None:
    """Sections of one tournament are separate events, and need separate names."""
    names = [reading.report.name for reading in readings]
    for position, reading in enumerate(readings, 1):
        reading.section = (reading.section or str(position)) if len(readings) > 1 else ""
        name = reading.report.name or ""
        if reading.section and names.count(reading.report.name) > 1 and reading.section not in name:
            reading.report.name = f"{name} {reading.section}".strip()


def _why_nothing(found: list[tuple[Sheet, list[Section]]]) -> Finding:
    for sheet, sections in found:
        row = first_result_row(sheet)
        if row is not None and (
            not sections or _has_many_unknown_columns(sections[0], sheet.rows[row])
        ):
            return unknown_headers(sheet, row)
    for sheet, sections in found:
        if sections:
            message = text(
                "This table has players but no games, and standings alone cannot be rated. Export the crosstable with "
                "every round, or fill in the office's Excel template."
            )
            return error("standings-only", message, sheet.where(sections[0].header))
    message = text(
        "No results were found. Send a TRF, a JSON report, a crosstable with a column of names and one for each round, "
        "or the office's Excel template."
    )
    return error("unreadable", message)


def _has_many_unknown_columns(section: Section, row: list[str]) -> bool:
    """More than tie-breaks could account for."""
    return sum(map(bool, row)) - len(section.layout.columns) > 5
