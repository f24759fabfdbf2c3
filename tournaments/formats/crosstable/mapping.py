"""Mapping a crosstable's columns on screen, where its headers are unknown."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from common.findings import Finding, Refusal, text
from common.spreadsheets.headers import MAX_TITLE_ROWS
from common.spreadsheets.reading import Sheet, read_sheets
from tournaments.formats.crosstable.layout import (
    ROUND_PARTS,
    cell_at,
    column_role,
    mapped_layout,
    round_number,
)
from tournaments.formats.crosstable.marks import is_game
from tournaments.formats.crosstable.sections import Section, find_sections
from tournaments.formats.shared.assembly import doubled_points
from tournaments.validation.contradictions import error

UNKNOWN_HEADERS = "unknown-headers"
SAMPLE_ROWS = 5
ROLES = {
    "": _("Leave out"),
    "name": _("Name"),
    "no": _("Start number"),
    "rank": _("Final rank"),
    "round": _("A round, as in 12w1"),
    "opponent": _("A round's opponent"),
    "colour": _("That round's colour"),
    "result": _("That round's points"),
    "grid": _("An opponent in a round-robin grid"),
    "points": _("Points total"),
    "id": _("Register number"),
    "sex": _("Sex"),
    "birth_date": _("Date of birth"),
    "rating": _("Rating"),
    "club": _("Club"),
    "fide_id": _("FIDE ID"),
    "fmjd_id": _("FMJD ID"),
}
_NEAREST_ROLE = {"serial": "no", "place": "rank", "federation": "club"}


class Preview(NamedTuple):
    """Each list has an item for each column."""

    header: list[str]
    rows: list[list[str]]
    roles: list[str]  # A first guess at each.


def preview_columns(data: bytes) -> Preview | None:
    """The first table that looks like results, or None."""
    try:
        sheets = read_sheets(data)
    except Refusal:
        return None
    for sheet in sheets_to_map(sheets):
        if (first := first_result_row(sheet)) is not None:
            rows = [row for row in sheet.rows[first : first + 50] if any(row)][:SAMPLE_ROWS]
            headers = [sheet.rows[index] for index in _header_rows(sheet, first)]
            columns = range(max(map(len, rows + headers)))
            return Preview(
                [" ".join(cell_at(row, column) for row in headers).strip() for column in columns],
                [[cell_at(row, column) for column in columns] for row in rows],
                [
                    _guess(*([cell_at(row, column) for row in part] for part in (headers, rows)))
                    for column in columns
                ],
            )
    return None


def first_result_row(sheet: Sheet) -> int | None:
    """Where rows of games or of points begin. A header of 1, 2, 3 is not one."""
    for index, row in enumerate(sheet.rows[:MAX_TITLE_ROWS]):
        figures = [points for cell in row if (points := doubled_points(cell)) is not None]
        if any(map(is_game, row)) or (
            len(figures) >= 5 and figures != list(range(2, 2 * len(figures) + 1, 2))
        ):
            return index
    return None


def _header_rows(sheet: Sheet, first: int) -> list[int]:
    above = [index for index in range(first) if any(sheet.rows[index])][-2:]
    return [index for index in above if sum(map(bool, sheet.rows[index])) >= 3]


def _guess(headers: list[str], cells: list[str]) -> str:
    if any(map(is_game, cells)):
        return "round"
    if len(headers) == 2 and (part := ROUND_PARTS.field(headers[1])):
        return "result" if part == "points" else part
    for cell in filter(None, headers):
        if round_number(cell):
            return "grid" if cell.isdigit() else "opponent"
        role = column_role(cell) or ""
        if (role := _NEAREST_ROLE.get(role, role)) in ROLES:
            return role
    return ""


def mapped_section(sheet: Sheet, columns: Mapping[int, str]) -> Section | None:
    layout = mapped_layout({int(column): role for column, role in columns.items()})
    if "name" not in layout.columns or not layout.rounds:
        message = text("Say which column holds the names, and which hold the rounds.")
        raise Refusal(message, [error(UNKNOWN_HEADERS, message)])
    if (first := first_result_row(sheet)) is None:
        return None
    headers = _header_rows(sheet, first)
    section = Section(
        sheet, layout, first, [row for row in range([*headers, first][0]) if any(sheet.rows[row])]
    )
    for index in range(first, len(sheet.rows)):
        if all(sheet.rows[index] != sheet.rows[header] for header in headers):
            section.add(index)
    return section


def unknown_headers(sheet: Sheet, row: int, column: int | None = None) -> Finding:
    message = text(
        "These look like results, but their headers are unknown. Map the columns on screen, or head them 姓名 (Name) "
        "and 第1轮 (R1), 第2轮 (R2) and so on."
    )
    return error(UNKNOWN_HEADERS, message, sheet.where(row, column))


def unread_games(section: Section) -> Iterator[Finding]:
    """A round under a header such as 加赛 must not be dropped in silence."""
    known = {
        *section.layout.columns.values(),
        *(each for round_ in section.layout.rounds for each in round_.columns),
    }
    seen: dict[int, list[int]] = {}
    for index in section.rows:
        for column, cell in enumerate(section.sheet.rows[index]):
            if column not in known and is_game(cell):
                seen.setdefault(column, []).append(index)
    return (
        unknown_headers(section.sheet, rows[0], column)
        for column, rows in seen.items()
        if len(rows) > 1
    )


def sheets_to_map(sheets: list[Sheet]) -> list[Sheet]:
    """Those with results under unknown headers. If there is none, the arbiter means to overrule the headers."""
    with_results = [sheet for sheet in sheets if first_result_row(sheet) is not None]
    return [sheet for sheet in with_results if not _is_known(sheet)] or with_results


def _is_known(sheet: Sheet) -> bool:
    tables = [section for section in find_sections(sheet) if section.layout.rounds and section.rows]
    return bool(tables) and not any(any(unread_games(section)) for section in tables)
