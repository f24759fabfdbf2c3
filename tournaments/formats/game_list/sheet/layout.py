"""Finds what each column of a table of games holds, from its one or two header rows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from common.spreadsheets.cells import to_half_width
from common.spreadsheets.reading import cell_at
from tournaments.formats.game_list.sheet.headers import (
    GAME_ROLES,
    SIDE_ROLES,
    SIDES,
    HeaderMeaning,
    header_meaning,
)
from tournaments.formats.tables.headers import round_number

_SEPARATORS = ("-", ":")


@dataclass(kw_only=True)
class GameLayout:
    """A table's columns. A side's own roles are named like `white_club`."""

    headers: list[str]
    height: int = 1
    columns: dict[str, int] = field(default_factory=dict)  # By role.
    # Pairs of columns with one meaning, which leave the table unclear.
    doubled: list[list[int]] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        has_players = all(self.player_column(side) is not None for side in SIDES)
        has_scores = all(f"{side}_score" in self.columns for side in SIDES)
        return has_players and (has_scores or "outcome" in self.columns)

    @property
    def result_column(self) -> int:
        return self.columns["outcome" if "outcome" in self.columns else "white_score"]

    def player_column(self, side: str) -> int | None:
        return self.columns.get(f"{side}_name", self.columns.get(f"{side}_no"))

    def cell(self, row: list[str], role: str) -> str:
        return cell_at(row, self.columns.get(role))

    def result_columns(self, row: list[str]) -> list[int]:
        """Returns where a row's result is: in one cell, in a cell a side, or as `1`, `-`, `0`."""
        if "outcome" not in self.columns:
            return [self.columns[f"{side}_score"] for side in SIDES]
        column = self.columns["outcome"]
        for middle in (column, column + 1):
            if 0 < middle < len(row) and to_half_width(row[middle]) in _SEPARATORS:
                spread = [middle - 1, middle, middle + 1]
                if set(spread) & set(self.columns.values()) == {column}:
                    return spread
        return [column]

    def result(self, row: list[str]) -> str:
        cells = [cell_at(row, column) for column in self.result_columns(row)]
        separator = "" if "outcome" in self.columns else ":"
        return separator.join(filter(None, cells))

    def add(self, role: str, column: int) -> None:
        first = self.columns.setdefault(role, column)
        if first != column:
            self.doubled.append([first, column])


def layout_from_roles(roles: Mapping[int, str], headers: list[str]) -> GameLayout:
    """Returns the layout that an arbiter mapped."""
    layout = GameLayout(headers=headers)
    for column, role in roles.items():
        layout.add(role, column)
    return layout


def find_game_layout(rows: Sequence[list[str]], index: int) -> GameLayout | None:
    """Returns the layout whose header starts at this row, if one does."""
    top = rows[index]
    top_meanings = [header_meaning(cell) for cell in top]
    named_sides = list(dict.fromkeys(meaning.side for meaning in top_meanings if meaning.side))
    if len(named_sides) < 2 and sum(meaning.role == "name" for meaning in top_meanings) < 2:
        return None

    if sum(bool(round_number(cell)) for cell in top) > 1:  # A crosstable.
        return None

    below = rows[index + 1] if index + 1 < len(rows) else []
    if _is_second_header(below):
        headers = [lower or upper for upper, lower in zip_longest(top, below, fillvalue="")]
        layout = GameLayout(headers=headers, height=2)
    else:
        layout = GameLayout(headers=top)
    _assign_columns(layout, sides=named_sides if len(named_sides) == 2 else list(SIDES))
    if layout.is_complete and (named_sides or _looks_like_pairings(layout)):
        return layout
    return None


def _is_second_header(row: list[str]) -> bool:
    meanings = [header_meaning(cell) for cell in row]
    has_figures = any(character.isdigit() for cell in row for character in cell)
    return not has_figures and sum(bool(each.role and not each.side) for each in meanings) >= 2


def _looks_like_pairings(layout: GameLayout) -> bool:
    """Tells two players from one player's two names, where no header names a side."""
    white, black = (layout.player_column(side) or 0 for side in SIDES)
    is_between = white < layout.result_column < black and "outcome" in layout.columns
    return is_between or "board" in layout.columns


def _assign_columns(layout: GameLayout, sides: list[str]) -> None:
    """Gives each known header its role. `sides` are in the order in which they are printed."""
    found: defaultdict[HeaderMeaning, list[int]] = defaultdict(list)
    for column, header in enumerate(layout.headers):
        meaning = header_meaning(header)
        # A merged header is repeated over its columns, of which the first is read.
        is_repeat = column > 0 and layout.headers[column - 1] == header
        if not (is_repeat and meaning.role == "outcome" and layout.headers.count(header) > 2):
            found[meaning].append(column)
    if len(found[HeaderMeaning(None, "outcome")]) == 2:
        scores = found.pop(HeaderMeaning(None, "outcome"))
        found[HeaderMeaning(None, "score")] = scores
    side_roles = list(SIDE_ROLES)
    if not found[HeaderMeaning(None, "outcome")]:
        side_roles.append("score")

    for role in GAME_ROLES:
        for column in found[HeaderMeaning(None, role)]:
            layout.add(role, column)
    for role in side_roles:
        # 序号 is a start number where each side has one, and no other column gives it.
        for printed_role in (role, "serial") if role == "no" else (role,):
            if f"white_{role}" in layout.columns:
                break
            for side in sides:
                for column in found[HeaderMeaning(side, printed_role)]:
                    layout.add(f"{side}_{role}", column)
            _share_out(layout, role, found[HeaderMeaning(None, printed_role)], sides)


def _share_out(layout: GameLayout, role: str, columns: list[int], sides: list[str]) -> None:
    """Gives a header that is printed for both sides to each. One alone belongs to neither."""
    if role == "no" and len(columns) == 3:
        columns = columns[1:]  # The first numbers the rows.
    if len(columns) != 2:
        return
    if role == "name":
        for side, column in zip(sides, columns, strict=True):
            # Beside 姓名, a column headed 白方 alone holds the number or the team.
            layout.columns[f"{side}_name"] = column
        return
    for side, column in zip(sides, columns, strict=True):
        layout.columns.setdefault(f"{side}_{role}", column)
