"""Lets an arbiter map a crosstable's columns on screen, in place of its headers."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from common.findings import Refusal, text
from common.spreadsheets.headers import MAX_TITLE_ROWS
from common.spreadsheets.reading import Sheet, cell_at, read_sheets
from tournaments.formats.crosstable.grammar import is_game
from tournaments.formats.crosstable.layout import CrosstableLayout, layout_from_roles
from tournaments.formats.crosstable.tables import SheetTable, filled_rows_above, find_tables
from tournaments.formats.crosstable.unread import check_unread_games
from tournaments.formats.shared.fields import doubled_points
from tournaments.formats.tables.column_preview import (
    SAMPLE_ROWS,
    UNKNOWN_HEADERS,
    ColumnPreview,
    preview_of_rows,
)
from tournaments.formats.tables.headers import column_role, round_number, round_part
from tournaments.validation.contradictions import error

COLUMN_ROLES = {
    "": _("Leave out"),
    "name": _("Name"),
    "no": _("Start number"),
    "serial": _("Row number"),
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
    "region": _("Region"),
    "consent": _("Consent given"),
    "title": _("Title"),
    "guest": _("Guest"),
    "byes": _("Byes"),
    "bye_rounds": _("Bye rounds"),
    "games": _("Rated games"),
    "fmjd": _("FMJD rating"),
    "fide_id": _("FIDE ID"),
    "fmjd_id": _("FMJD ID"),
}
_ROUND_ROLES = ("round", "opponent", "colour", "result")
# For the roles that the page does not offer.
_NEAREST_ROLE = {"place": "rank"}


def preview_columns(data: bytes, encoding: str | None = None) -> ColumnPreview | None:
    """Returns the top of the file's first table that looks like results, if it has one."""
    try:
        sheets = read_sheets(data, encoding)
    except Refusal:
        return None
    for sheet in sheets_to_map(sheets):
        first = _first_row_to_map(sheet)
        if first is not None:
            return _preview_sheet(sheet, first)
    return None


def _preview_sheet(sheet: Sheet, first: int) -> ColumnPreview:
    filled_rows = [row for row in sheet.rows[first : first + 50] if any(row)]
    rows = filled_rows[:SAMPLE_ROWS]
    header_rows = [sheet.rows[index] for index in _find_header_rows(sheet, first)]
    width = max(len(row) for row in rows + header_rows)
    header = []
    roles = []
    for column in range(width):
        header_cells = [cell_at(row, column) for row in header_rows]
        header.append(" ".join(header_cells).strip())
        roles.append(_guess_role(header_cells, [cell_at(row, column) for row in rows]))
    known = _find_crosstables(sheet)
    if known:
        roles_as_read = _roles_in(known[0].layout)
        if known[0].chinese_name_column is not None:
            roles_as_read[known[0].chinese_name_column] = "name"
        roles = [
            roles_as_read.get(column, role if role in _ROUND_ROLES else "")
            for column, role in enumerate(roles)
        ]
    return preview_of_rows(header, rows, roles)


def _roles_in(layout: CrosstableLayout) -> dict[int, str]:
    """Returns each column's role, as the headers gave it."""
    roles = {column: _NEAREST_ROLE.get(role, role) for role, column in layout.columns.items()}
    if "place" in layout.columns and "rank" in layout.columns:
        roles[layout.columns["place"]] = "serial"
    for round_ in layout.rounds:
        first, *others = round_.columns
        if layout.is_grid:
            roles |= dict.fromkeys(round_.columns, "grid")
        elif others:
            roles |= dict.fromkeys(others, "colour") | {first: "opponent", others[-1]: "result"}
        else:
            roles[first] = "opponent" if round_.has_opponent_column else "round"
    return {column: role for column, role in roles.items() if role in COLUMN_ROLES}


def _first_row_to_map(sheet: Sheet) -> int | None:
    """Returns the index of the first player's row, whether or not the headers are known."""
    with_players = [table for table in find_tables(sheet) if table.player_rows]
    for table in with_players:
        if table.has_games:
            return table.player_rows[0]
    first = first_result_row(sheet)
    if first is None and with_players:
        return with_players[0].player_rows[0]
    return first


def first_result_row(sheet: Sheet) -> int | None:
    """Returns the index of the first row of games or of points."""
    for index, row in enumerate(sheet.rows[:MAX_TITLE_ROWS]):
        if any(is_game(cell) for cell in row) or _is_row_of_points(row):
            return index
    return None


def _is_row_of_points(row: list[str]) -> bool:
    figures = [doubled / 2 for doubled in map(doubled_points, row) if doubled is not None]
    is_numbered_header = figures == list(range(1, len(figures) + 1))
    return len(figures) >= 5 and not is_numbered_header


def _find_header_rows(sheet: Sheet, first: int) -> list[int]:
    """Returns those of the two rows over the results that are too full to be titles."""
    nearest = filled_rows_above(sheet, first)[-2:]
    return [index for index in nearest if sum(map(bool, sheet.rows[index])) >= 3]


def _guess_role(header_cells: list[str], cells: list[str]) -> str:
    if any(is_game(cell) for cell in cells):
        return "round"
    if len(header_cells) == 2:
        part = round_part(header_cells[-1])
        if part:
            return "result" if part == "points" else part
    for cell in filter(None, header_cells):
        if round_number(cell):
            return "grid" if cell.isdigit() else "opponent"
        role = column_role(cell) or ""
        role = _NEAREST_ROLE.get(role, role)
        if role in COLUMN_ROLES:
            return role
    return ""


def mapped_tables(sheet: Sheet, columns: Mapping[int, str]) -> list[SheetTable]:
    """Returns the sheet's tables as the arbiter mapped them."""
    layout = layout_from_roles({int(column): role for column, role in columns.items()})
    if "name" not in layout.columns or not layout.rounds:
        message = text("Say which column holds the names, and which hold the rounds.")
        raise Refusal(message, [error(UNKNOWN_HEADERS, message)])
    known = _find_crosstables(sheet)
    if known:  # Their headers still show where each section starts.
        return [_with_layout(table, layout) for table in known]
    first = _first_row_to_map(sheet)
    if first is None:
        return []

    header_rows = _find_header_rows(sheet, first)
    titles = filled_rows_above(sheet, min(header_rows, default=first))
    table = SheetTable(
        sheet=sheet,
        layout=layout,
        header_row=first,
        header_rows=header_rows,
        title_rows=titles,
        is_mapped=True,
    )
    headers = [sheet.rows[index] for index in header_rows]
    for index in range(first, len(sheet.rows)):
        if sheet.rows[index] not in headers:  # Each page may repeat them.
            table.add_row(index)
    return [table]


def _with_layout(table: SheetTable, layout: CrosstableLayout) -> SheetTable:
    mapped = replace(table, layout=layout, player_rows=[], footer_rows=[], is_mapped=True)
    for index in sorted(table.player_rows + table.footer_rows):
        mapped.add_row(index)
    return mapped


def _find_crosstables(sheet: Sheet) -> list[SheetTable]:
    return [table for table in find_tables(sheet) if table.has_games]


def sheets_to_map(sheets: list[Sheet]) -> list[Sheet]:
    """Returns the sheets with results under unknown headers.

    If there is none, the arbiter means to overrule the headers, so all with results are returned.
    """
    with_results = [sheet for sheet in sheets if _has_results(sheet)]
    unknown = [sheet for sheet in with_results if not _has_known_headers(sheet)]
    return unknown or with_results or sheets


def _has_results(sheet: Sheet) -> bool:
    return first_result_row(sheet) is not None or bool(_find_crosstables(sheet))


def _has_known_headers(sheet: Sheet) -> bool:
    tables = _find_crosstables(sheet)
    has_unread_games = any(any(check_unread_games(table)) for table in tables)
    return bool(tables) and not has_unread_games
