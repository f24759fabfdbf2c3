"""Lets an arbiter map the columns of a table of games on screen."""

from collections.abc import Mapping, Sequence
from itertools import combinations, zip_longest

from django.utils.translation import gettext_lazy as _

from common.findings import Finding, Refusal, text
from common.spreadsheets.headers import MAX_TITLE_ROWS
from common.spreadsheets.reading import Sheet, cell_at
from tournaments.formats.crosstable.grammar import is_game
from tournaments.formats.crosstable.tables import find_tables
from tournaments.formats.game_list.sheet.blocks import GameBlock, find_blocks
from tournaments.formats.game_list.sheet.grammar import holds_result, is_result, parse_result
from tournaments.formats.game_list.sheet.headers import SIDES, header_meaning
from tournaments.formats.game_list.sheet.layout import layout_from_roles
from tournaments.formats.shared.fields import doubled_points, is_bye
from tournaments.formats.tables.column_preview import (
    SAMPLE_ROWS,
    UNKNOWN_HEADERS,
    ColumnPreview,
    preview_of_rows,
)
from tournaments.validation.contradictions import error

MAX_SMALL_FIGURES = 8  # In one game's row: the round, the board, and three for each side.

GAME_COLUMN_ROLES = {
    "": _("Leave out"),
    "white_name": _("White's name"),
    "black_name": _("Black's name"),
    "outcome": _("The result, as in 1-0"),
    "game_round": _("The round's number"),
    "board": _("The board's number"),
    "group": _("The group, such as U8"),
    "white_no": _("White's start number"),
    "black_no": _("Black's start number"),
    "white_club": _("White's club"),
    "black_club": _("Black's club"),
    "white_rating": _("White's rating"),
    "black_rating": _("Black's rating"),
    "white_id": _("White's register number"),
    "black_id": _("Black's register number"),
    "white_sex": _("White's sex"),
    "black_sex": _("Black's sex"),
    "white_points": _("White's points so far"),
    "black_points": _("Black's points so far"),
    "white_score": _("White's points in this game"),
    "black_score": _("Black's points in this game"),
    "played": _("Whether it was played"),
    "rated": _("Whether it is to be rated"),
}


def maps_games(columns: Mapping[int, str]) -> bool:
    """Returns whether the roles are those of a table of games, and not of a crosstable."""
    return any(role and role in GAME_COLUMN_ROLES for role in columns.values())


def first_game_row(sheet: Sheet) -> int | None:
    """Returns the index of the row at which a column of results starts, beside two players."""
    for index, row in enumerate(sheet.rows[:MAX_TITLE_ROWS]):
        if _score_columns(sheet, index):
            return index
        columns = [column for column, cell in enumerate(row) if is_result(cell)]
        if len(columns) != 1 or sum(map(bool, row)) < 3:
            continue
        sample = [each for each in sheet.rows[index : index + SAMPLE_ROWS] if len(each) >= len(row)]
        if 2 * sum(is_result(each[columns[0]]) for each in sample) > len(sample):
            return index
    return None


def _score_columns(sheet: Sheet, first: int) -> list[int]:
    """Returns the two columns that share out a game's points in each row from here, if any do."""
    rows = [row for row in sheet.rows[first : first + SAMPLE_ROWS] if sum(map(bool, row)) > 3]
    rows = [row for row in rows if not any(map(is_bye, row))]
    row = sheet.rows[first]
    scores = [column for column, cell in enumerate(row) if doubled_points(cell) in (0, 1, 2, 4)]
    if not 2 <= len(scores) <= MAX_SMALL_FIGURES or any(map(is_game, row)):
        return []
    has_one_name = any(_count_name_headers(above) == 1 for above in sheet.rows[:first])
    if has_one_name or sum(len(cell) > 1 and cell[0].isalpha() for cell in row) < 2:
        return []  # Standings, whose wins and losses may add up too.
    for pair in combinations(scores, 2):
        results = [":".join(cell_at(each, column) for column in pair) for each in rows]
        shown = [parse_result(result) for result in results if is_result(result)]
        scales = {result.scale for result in shown}
        if len(shown) > 1 and len(shown) == len(results) and scales in ({1}, {2}):
            return list(pair)
    return []


def _count_name_headers(row: list[str]) -> int:
    return sum(header_meaning(cell).role == "name" for cell in row)


def unknown_game_headers(sheet: Sheet) -> Finding | None:
    first = first_game_row(sheet)
    if first is None or find_blocks(sheet):
        return None
    message = text(
        "These look like games, but their headers are unknown. Map the columns on screen, "
        "or head them 白方 (White), 结果 (Result) and 黑方 (Black)."
    )
    return error(UNKNOWN_HEADERS, message, sheet.where(first))


def preview_games(sheets: list[Sheet]) -> ColumnPreview | None:
    """Returns the top of the first table of games, preferring one with unknown headers."""
    unknown_first = sorted(sheets, key=lambda sheet: bool(find_blocks(sheet)))
    for sheet in unknown_first:
        if any(table.has_games for table in find_tables(sheet)) and not find_blocks(sheet):
            return None  # The crosstable is what is read.
        blocks = [block for block in find_blocks(sheet) if block.rows]
        first = _first_row(sheet, blocks)
        if first is None:
            continue
        rows = [row for row in sheet.rows[first : first + SAMPLE_ROWS] if sum(map(bool, row)) > 2]
        header = _join_headers(sheet, _header_rows(sheet, first), rows)
        roles = _guess_roles(header, rows)
        for side, column in zip(SIDES, _score_columns(sheet, first), strict=False):
            roles[column] = f"{side}_score"
        if blocks:
            known = {column: role for role, column in blocks[0].layout.columns.items()}
            roles = [known.get(column, "") for column in range(len(header))]
        roles = ["game_round" if role == "round" else role for role in roles]
        return preview_of_rows(header, rows, roles)
    return None


def mapped_blocks(sheet: Sheet, columns: Mapping[int, str]) -> list[GameBlock]:
    """Returns the sheet's blocks as the arbiter mapped them."""
    roles = {int(column): role.removeprefix("game_") for column, role in columns.items() if role}
    first = _first_row(sheet, find_blocks(sheet))
    header_rows = [] if first is None else _header_rows(sheet, first)
    layout = layout_from_roles(roles, _join_headers(sheet, header_rows, sheet.rows))
    if not layout.is_complete:
        message = text("Say which columns hold White, Black and the result.")
        raise Refusal(message, [error(UNKNOWN_HEADERS, message)])
    return [] if first is None else find_blocks(sheet, layout, header_rows)


def _first_row(sheet: Sheet, blocks: list[GameBlock]) -> int | None:
    return blocks[0].rows[0] if blocks and blocks[0].rows else first_game_row(sheet)


def _header_rows(sheet: Sheet, first: int) -> list[int]:
    """Returns the last two rows over the games that have several cells, and no figure."""
    rows = []
    for index, row in enumerate(sheet.rows[:first]):
        has_figure = any(cell.isdigit() or holds_result(cell) for cell in row)
        if len(set(row) - {""}) >= 3 and not has_figure:
            rows.append(index)
    return [index for index in rows[-2:] if index >= rows[-1] - 1]


def _join_headers(sheet: Sheet, header_rows: list[int], rows: Sequence[list[str]]) -> list[str]:
    """Returns a header for each column that the rows fill."""
    blanks = [""] * max(map(len, rows), default=0)
    stacks = zip_longest(blanks, *(sheet.rows[index] for index in header_rows), fillvalue="")
    return [" ".join(dict.fromkeys(stack)).strip() for stack in stacks]


def _guess_roles(header: list[str], rows: Sequence[list[str]]) -> list[str]:
    roles = []
    for column, cell in enumerate(header):
        meaning = header_meaning(cell)
        role = "_".join(filter(None, meaning))
        if any(is_result(cell_at(row, column)) for row in rows):
            role = "outcome"
        roles.append(role if role == "round" or role in GAME_COLUMN_ROLES else "")
    return roles
