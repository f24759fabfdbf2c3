"""Reads all of a file's crosstables, and gives each section its own name.

A sheet may hold several sections, and a section may run over several pages.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from common.findings import Finding, Refusal, errors_in, text
from common.spreadsheets.reading import Sheet, cell_at
from tournaments.formats.crosstable.grammar import is_game
from tournaments.formats.crosstable.mapping import (
    first_result_row,
    mapped_tables,
    sheets_to_map,
)
from tournaments.formats.crosstable.reading import read_crosstable
from tournaments.formats.crosstable.tables import SheetTable, find_tables
from tournaments.formats.crosstable.unread import (
    check_unread_games,
    find_unread_columns,
    note_unread_columns,
    note_unread_lines,
    note_unread_table,
    unknown_headers_error,
)
from tournaments.formats.shared.facts import EventFacts, parse_facts
from tournaments.formats.shared.fields import doubled_points
from tournaments.formats.tables.column_preview import SAMPLE_ROWS
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import MAX_TABLES, error, too_many_tables


class _ReadSection(NamedTuple):
    table: SheetTable
    reading: Reading


def read_sections(
    sheets: list[Sheet], system: str | None, columns: Mapping[int, str] | None
) -> list[Reading]:
    """Returns a reading for each section, or one that says why none was found.

    `columns` gives each column's role, if the arbiter has mapped them.
    """
    tables_by_sheet = [find_tables(sheet) for sheet in sheets]
    if sum(len(tables) for tables in tables_by_sheet) > MAX_TABLES:
        raise Refusal(too_many_tables())
    mapped_sheets = sheets_to_map(sheets) if columns else []
    readings: list[Reading] = []
    unread: list[Finding] = []
    for sheet, tables in zip(sheets, tables_by_sheet, strict=True):
        if columns and sheet in mapped_sheets:
            tables = mapped_tables(sheet, columns)
        sheet_readings = list(_read_sheet(sheet, tables, system))
        readings += sheet_readings
        if not sheet_readings and any(map(any, sheet.rows)):
            unread.append(note_unread_table(text("sheet “%(sheet)s”", sheet=sheet.name)))
        else:
            standings = [table for table in tables if table.player_rows and not table.has_games]
            unread += [note_unread_table(sheet.where(table.header_row)) for table in standings]
    if not readings:
        return [Reading(Report(), [_explain_no_games(sheets, tables_by_sheet)])]
    for reading in readings:
        reading.findings += unread
    _name_sections(readings)
    return readings


def _read_sheet(sheet: Sheet, tables: list[SheetTable], system: str | None) -> Iterator[Reading]:
    crosstables = [table for table in tables if table.has_games]
    if not crosstables:
        yield from _report_unknown_headers(sheet)
        return

    # What stands over the sheet's first table holds for all, even if that one is plain standings.
    first_table = tables[0]
    top_headings = first_table.headings
    if not first_table.has_games:
        top_headings += crosstables[0].headings
    sheet_facts = first_table.facts
    if top_headings:
        sheet_facts = {"name": top_headings[0]} | sheet_facts
    has_overall_title = len(top_headings) > 1

    sections = []
    for pages in _group_possible_pages(crosstables):
        sections += _read_possible_pages(pages, sheet_facts, system)
    for section in sections:
        headings = section.table.headings
        own_heading = headings[-1].cell if headings and len(sections) > 1 else ""
        section.reading.section = own_heading or sheet.name
        if own_heading and not has_overall_title:
            section.reading.report.name = own_heading
        used = top_headings[:1] if section.reading.report.name else []
        if own_heading:
            used.append(headings[-1])
        section.reading.findings += note_unread_lines(
            section.table, [heading.where for heading in used]
        )
        yield section.reading


def _report_unknown_headers(sheet: Sheet) -> Iterator[Reading]:
    """Yields an error for a sheet that has games, but no header that the office knows."""
    first = first_result_row(sheet)
    if first is None:
        return
    sample = sheet.rows[first : first + SAMPLE_ROWS]
    if any(is_game(cell) for row in sample for cell in row):
        yield Reading(Report(), [unknown_headers_error(sheet, first)], section=sheet.name)


def _group_possible_pages(tables: list[SheetTable]) -> list[list[SheetTable]]:
    """Groups the tables that could be the pages of one."""
    groups = []
    pages: list[SheetTable] = []
    for table in tables:
        if pages and pages[0].may_continue_in(table):
            pages.append(table)
        else:
            pages = [table]
            groups.append(pages)
    return groups


def _read_possible_pages(
    pages: list[SheetTable], sheet_facts: EventFacts, system: str | None
) -> list[_ReadSection]:
    """Reads the tables as separate sections if each is whole by itself, and otherwise as one."""
    sections = []
    for page in pages:
        section = _read_section(page, sheet_facts, system)
        if len(pages) > 1 and errors_in(section.reading.findings):
            return [_read_section(_join_pages(pages), sheet_facts, system)]
        sections.append(section)
    return sections


def _join_pages(pages: list[SheetTable]) -> SheetTable:
    player_rows = [row for page in pages for row in page.player_rows]
    return replace(pages[0], player_rows=player_rows, footer_rows=pages[-1].footer_rows)


def _read_section(table: SheetTable, sheet_facts: EventFacts, system: str | None) -> _ReadSection:
    facts = sheet_facts | table.facts
    system_in_file = parse_facts(facts).report.system
    reading = read_crosstable(table, facts, system_in_file or system)
    lost_rounds = list(check_unread_games(table))
    if lost_rounds:  # Totals and running scores cannot add up without them.
        reading.findings = lost_rounds
    reading.findings += note_unread_columns(table)
    return _ReadSection(table, reading)


def _name_sections(readings: list[Reading]) -> None:
    """Labels each of several sections, and adds the label to an event name that they share."""
    if len(readings) == 1:
        readings[0].section = ""
        return
    names = [reading.report.name for reading in readings]
    for position, reading in enumerate(readings, 1):
        reading.section = reading.section or str(position)
        name = reading.report.name or ""
        if names.count(reading.report.name) > 1 and reading.section not in name:
            reading.report.name = f"{name} {reading.section}".strip()


def _explain_no_games(sheets: list[Sheet], tables_by_sheet: list[list[SheetTable]]) -> Finding:
    for sheet, tables in zip(sheets, tables_by_sheet, strict=True):
        first = first_result_row(sheet)
        if first is None:
            continue
        if not tables or _may_hold_games(tables[0]):
            return unknown_headers_error(sheet, first)

    standings = next((tables[0] for tables in tables_by_sheet if tables), None)
    if standings:
        message = text(
            "This table has players but no games, and standings alone cannot be rated. "
            "Export the crosstable with every round, or fill in the office's Excel template."
        )
        return error("standings-only", message, standings.sheet.where(standings.header_row))
    message = text(
        "No results were found. Send a TRF, a JSON report, a crosstable with a column of names "
        "and one for each round, or the office's Excel template."
    )
    return error("unreadable", message)


def _may_hold_games(table: SheetTable) -> bool:
    """Returns whether a table's unread columns look like rounds or a grid, not like tie-breaks."""
    if any(check_unread_games(table)):
        return True
    rows = [table.sheet.rows[index] for index in table.player_rows]
    grid_columns = 0
    for column in find_unread_columns(table):
        points = [doubled_points(cell_at(row, column)) for row in rows]
        given = [doubled for doubled in points if doubled is not None]
        # A grid's column has nothing on the diagonal, and at most two wins in any other cell.
        if 0 < len(given) < len(rows) and max(given) <= 8:
            grid_columns += 1
    return grid_columns >= max(len(rows) - 1, 3)
