"""Works out from a crosstable's header which column holds what.

The names that a column may have are in `shared/headers.py`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from common.spreadsheets.headers import header_key
from common.spreadsheets.reading import cell_at
from tournaments.formats.crosstable.grammar import parse_round_cell
from tournaments.formats.tables.headers import PLAYER_HEADERS, column_role, round_number, round_part

SAMPLE_ROWS = 40  # How far to look from the header down, where the cells must decide.

_AFTER_ROUND_NAME = re.compile(r"(?<=[轮輪])|(?<=[0-9])(?![0-9轮輪])")  # Splits 第1轮对手.


class RoundColumns(NamedTuple):
    """The columns of one round or, in a grid, of one opponent."""

    number: int
    columns: list[int]  # In reading order: opponent, colour, result.
    has_opponent_column: bool = False  # Then a lone number in it is no bye's points.

    @property
    def first_column(self) -> int:
        return self.columns[0]

    def lone_opponent_in(self, row: list[str]) -> int | None:
        """Returns the opponent or 0, if a row has one in this round and nothing beside it."""
        if not self.has_opponent_column or len(self.columns) == 1:
            return None
        opponent = cell_at(row, self.first_column)
        if opponent != self.printed_in(row) or not re.fullmatch("[0-9]{1,6}", opponent):
            return None
        return int(opponent)

    def printed_in(self, row: list[str]) -> str:
        """Returns a row's cells in these columns, joined by spaces."""
        if len(self.columns) == 1:
            return cell_at(row, self.first_column)
        return " ".join(row[column] for column in self.columns if column < len(row)).strip()


class CrosstableLayout(NamedTuple):
    """Which column holds what. A layout without rounds is that of plain standings."""

    columns: dict[str, int]  # By role.
    rounds: list[RoundColumns]
    is_grid: bool = False  # A round robin, with a column for each opponent.
    header_height: int = 1
    has_rounds_above: bool = False  # The rounds are named in the row over the header.

    def cell(self, row: list[str], role: str) -> str:
        """Returns a row's cell in the column with this role, or nothing."""
        return cell_at(row, self.columns.get(role))


def find_layout(rows: Sequence[list[str]], index: int) -> CrosstableLayout | None:
    """Returns the layout whose header starts at this row, or None if the row is no header."""
    header = rows[index]
    words = (cell for cell in header if cell and not cell[0].isdigit())
    if not any(column_role(word) == "name" for word in words):
        return None
    below = [row for row in rows[index + 1 : index + SAMPLE_ROWS] if any(row)]
    return (
        _layout_with_parts_below(rows, index, below)
        or _layout_with_parts_in_header(rows, index)
        or _layout_with_one_header(header, below)
    )


def _layout_with_parts_below(
    rows: Sequence[list[str]], index: int, below: list[list[str]]
) -> CrosstableLayout | None:
    """Reads a record sheet: each round's name is in the header, over 对手 and 积分."""
    if not below:
        return None
    header = rows[index]
    second_header = below[0]
    parts = [round_part(cell) for cell in second_header]
    if "opponent" not in parts:
        return None
    second_index = rows.index(second_header, index + 1)
    return CrosstableLayout(
        columns=_find_roles(header),
        rounds=_group_parts(header, parts),
        header_height=second_index - index + 1,
    )


def _layout_with_parts_in_header(rows: Sequence[list[str]], index: int) -> CrosstableLayout | None:
    """Reads a header that has 对手 and 积分 beside 姓名.

    The round's name is in the row above, in the same cell (第1轮对手), or nowhere.
    """
    header = rows[index]
    names_in_header = []
    parts = []
    for cell in header:
        pieces = _AFTER_ROUND_NAME.split(cell, maxsplit=1)
        names_in_header.append(pieces[0])
        parts.append(round_part(pieces[-1]))
    if "opponent" not in parts:
        return None

    above = [row for row in rows[max(index - 2, 0) : index] if any(row)]
    names_above = above[-1] if above else []
    rounds_above = _group_parts(names_above, parts)
    rounds = (
        rounds_above
        or _group_parts(names_in_header, parts)
        or _group_parts(_number_rounds(parts), parts)
    )
    if not rounds:
        return None
    taken = {column for round_ in rounds for column in round_.columns}
    other_headers = ["" if column in taken else cell for column, cell in enumerate(header)]
    return CrosstableLayout(
        columns=_find_roles(other_headers), rounds=rounds, has_rounds_above=bool(rounds_above)
    )


def _layout_with_one_header(header: list[str], below: list[list[str]]) -> CrosstableLayout:
    """Reads a header that names each round, or each opponent, once."""
    width = max(len(row) for row in [header, *below])
    rounds = _find_rounds(header, width) or _find_named_opponents(header, below)
    return CrosstableLayout(
        columns=_find_roles(header), rounds=rounds, is_grid=_is_grid(header, rounds, below)
    )


def _find_roles(header: list[str]) -> dict[str, int]:
    """Returns each role's column. Of two with one role, such as RtgN and RtgI, the first."""
    columns = {}
    for column in reversed(range(len(header))):
        role = column_role(header[column])
        if role:
            columns[role] = column
    return columns


def _find_round_spans(header: list[str], width: int) -> list[RoundColumns]:
    """Returns each column that names a round, together with the unnamed ones after it."""
    rounds = []
    current = None
    for column in range(width):
        cell = cell_at(header, column)
        if cell:
            number = round_number(cell)
            current = RoundColumns(number, [column]) if number else None
            if current:
                rounds.append(current)
        elif current:
            current.columns.append(column)
    return rounds


def _is_bare_number(cell: str) -> bool:
    return header_key(cell).isdigit()


def _find_rounds(header: list[str], width: int) -> list[RoundColumns]:
    spans = _find_round_spans(header, width)
    # Beside headers such as R1, a bare number heads a tie-break.
    worded = [span for span in spans if not _is_bare_number(header[span.first_column])]
    rounds = worded or spans
    if len(rounds) > 1:
        # Unnamed columns may follow the last round, which is no wider than the one before.
        previous, last = rounds[-2:]
        del last.columns[len(previous.columns) :]
    return sorted(rounds)


def _group_parts(round_names: list[str], parts: list[str | None]) -> list[RoundColumns]:
    """Groups columns such as 对手 and 积分 by the round's name over them, once or repeated."""
    by_round: dict[int, dict[str | None, int]] = {}
    for span in _find_round_spans(round_names, max(len(round_names), len(parts))):
        part_columns = by_round.setdefault(span.number, {})
        for column in span.columns:
            if column < len(parts):
                part_columns.setdefault(parts[column], column)

    rounds = []
    for number, part_columns in by_round.items():
        if "opponent" in part_columns:
            result = "result" if "result" in part_columns else "points"
            order = ("opponent", "colour", result)
            columns = [part_columns[part] for part in order if part in part_columns]
            rounds.append(RoundColumns(number, columns, has_opponent_column=True))
    return rounds


def _number_rounds(parts: list[str | None]) -> list[str]:
    """Makes up a row of round names, in which each opponent's column starts a new round."""
    names = []
    number = 0
    for part in parts:
        if part == "opponent":
            number += 1
        names.append(str(number) if part else "-")
    return names


def _find_named_opponents(header: list[str], below: list[list[str]]) -> list[RoundColumns]:
    """Returns the columns of a grid that is headed by the players' own names."""
    name_column = _find_roles(header)["name"]
    names = [header_key(cell_at(row, name_column)) for row in below]
    opponents = []
    for column, cell in enumerate(header):
        key = header_key(cell)
        if cell and not column_role(cell) and names.count(key) == 1:
            opponents.append(RoundColumns(names.index(key) + 1, [column]))
    return opponents


def _is_grid(header: list[str], rounds: list[RoundColumns], below: list[list[str]]) -> bool:
    """Returns whether the columns are opponents, not rounds.

    Bare numbers can head either, so the cells decide: a grid's name no opponent or colour.
    """
    if not rounds:
        return False
    first_header = header[rounds[0].first_column]
    if round_number(first_header) and not _is_bare_number(first_header):
        return False
    samples = []
    for row in below:
        for round_ in rounds:
            results = parse_round_cell(round_.printed_in(row))
            if results:
                samples.append(results[0])
    # A grid's `1 0` or `2 1` also reads as a game, against player 1 or 2.
    games = [result for result in samples if result.colour or (result.opponent or 0) > 2]
    return 4 * len(games) <= len(samples)


def layout_from_roles(roles: Mapping[int, str]) -> CrosstableLayout:
    """Returns the layout that an arbiter gave by column. Rounds are numbered from the left."""
    columns: dict[str, int] = {}
    rounds: list[RoundColumns] = []
    for column, role in sorted(roles.items()):
        if role in ("round", "opponent", "grid"):
            rounds.append(
                RoundColumns(len(rounds) + 1, [column], has_opponent_column=role == "opponent")
            )
        elif role in ("colour", "result") and rounds:
            # A colour is read straight after the opponent, and a result after both.
            position = 1 if role == "colour" else 3
            rounds[-1].columns.insert(position, column)
        elif role == "name" and role in columns:
            columns.setdefault("chinese_name", column)
        elif role in PLAYER_HEADERS:
            columns.setdefault(role, column)
    return CrosstableLayout(columns=columns, rounds=rounds, is_grid="grid" in roles.values())
