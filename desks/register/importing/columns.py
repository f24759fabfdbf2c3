"""Finds an uploaded table's columns before their meaning is known, and guesses what each holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from common.spreadsheets.headers import MAX_TITLE_ROWS, Aliases, header_key
from common.spreadsheets.reading import Sheet
from players.importing.columns import looks_like_number_header
from players.importing.staging import IN_PLACE_OF_A_CARD

MOST_EXAMPLES = 3
ROWS_SEARCHED_FOR_EXAMPLES = 49
_LIKE_A_VALUE = re.compile(r"\d+|[男女MF]")


class UploadedColumn(NamedTuple):
    header: str
    examples: list[str]


class _HeaderScore(NamedTuple):
    """How much a row looks like a header. The greater score is the likelier."""

    known_columns: int
    filled_cells: int


def find_columns(sheets: Sequence[Sheet], aliases: Aliases) -> list[UploadedColumn]:
    """Returns the columns of all the sheets. A header that several sheets have is listed once."""
    columns: dict[str, UploadedColumn] = {}
    for sheet in sheets:
        header_index = _find_header_row(sheet, aliases)
        if header_index is None:
            continue
        start = header_index + 1
        rows_below = sheet.rows[start : start + ROWS_SEARCHED_FOR_EXAMPLES]
        for position, header in enumerate(sheet.rows[header_index]):
            if header:
                column = UploadedColumn(header, _examples(rows_below, position))
                columns.setdefault(header_key(header), column)
    return list(columns.values())


def guess_fields(columns: Sequence[UploadedColumn], aliases: Aliases) -> list[str | None]:
    """Returns the field that each column seems to hold.

    Left unread, a column such as 会员证号 would have everyone renumbered, so it is offered as `id`.
    """
    guesses = [aliases.field(column.header) for column in columns]
    for position, column in enumerate(columns):
        if "id" in guesses:
            break
        if not guesses[position] and looks_like_number_header(column.header):
            guesses[position] = "id"
    return guesses


def _find_header_row(sheet: Sheet, aliases: Aliases) -> int | None:
    """Returns the row that names the most known columns, or else the first of the widest rows."""
    scores = [_score_as_header(row, aliases) for row in sheet.rows[:MAX_TITLE_ROWS]]
    best = max(scores, default=None)
    if best is None or best.filled_cells < 2:
        return None
    index = scores.index(best)
    holds_values = any(_LIKE_A_VALUE.fullmatch(cell) for cell in sheet.rows[index])
    return None if holds_values and not best.known_columns else index


def _score_as_header(row: list[str], aliases: Aliases) -> _HeaderScore:
    known = len({aliases.field(cell) for cell in row} - {None})
    return _HeaderScore(
        known_columns=known if known > 1 else 0,  # A single one may be chance.
        filled_cells=sum(1 for cell in row if cell),
    )


def _examples(rows: Sequence[list[str]], position: int) -> list[str]:
    cells = [row[position] for row in rows if len(row) > position and row[position]]
    return ["••••" if cell == IN_PLACE_OF_A_CARD else cell[:30] for cell in cells[:MOST_EXAMPLES]]
