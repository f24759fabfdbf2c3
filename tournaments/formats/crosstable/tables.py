"""Finds the tables in a sheet: their titles, their header, their players and their footers."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile

from common.findings import Text
from common.spreadsheets.cells import to_half_width
from common.spreadsheets.reading import Sheet, cell_at
from tournaments.formats.crosstable.grammar import is_game, parse_round_cell
from tournaments.formats.crosstable.layout import CrosstableLayout, find_layout
from tournaments.formats.shared.facts import (
    EventFact,
    EventFacts,
    find_labelled_values,
    labelled_facts,
)
from tournaments.formats.tables.chinese_names import find_chinese_name_column
from tournaments.formats.tables.headers import round_number
from tournaments.formats.tables.titles import find_headings, row_as_line
from tournaments.validation.contradictions import MAX_TABLES

# The columns by whose numbers a cell may name an opponent, the likeliest first.
NUMBER_ROLES = ("no", "serial", "place", "rank")

_TITLE_ENDING = re.compile(r"(?<=..)[ (（]*(成绩表|成绩公告|积分编排记录表|记录表|交叉表)[)）]?$")
_SUMMARY = re.compile(r"合计|总计|平均|(total|average|sum)\W*$", re.IGNORECASE)
_COMMENT = re.compile(r"#(?![0-9]|[A-Z/0]+[!?]?$)")  # Not #3, or a spreadsheet's #REF!.
_NUMBER = re.compile(r"[=#第T(]? ?(?P<number>[0-9]{1,6})(?:[.,]0+|[.)名=号]| ?[-~] ?[0-9]+\.?)?")


@dataclass(kw_only=True)
class SheetTable:
    """A crosstable, one page of one, or plain standings. Rows are indexes into the sheet's."""

    sheet: Sheet
    layout: CrosstableLayout
    header_row: int
    header_rows: list[int]  # With the row of round names or of their parts, if there is one.
    title_rows: list[int]
    player_rows: list[int] = field(default_factory=list)
    footer_rows: list[int] = field(default_factory=list)
    is_mapped: bool = False  # The arbiter chose the columns.

    @property
    def has_games(self) -> bool:
        return bool(self.layout.rounds and self.player_rows)

    @property
    def headings(self) -> list[EventFact]:
        """The title lines that could name the tournament or the section."""
        lines = {}
        for index in self.title_rows:
            row = self.sheet.rows[index]
            if not _has_label(row) and not _names_rounds(row):
                lines[index] = row_as_line(row, separator=", ")
        return [
            EventFact(_TITLE_ENDING.sub("", lines[index])[:200], self.sheet.where(index))
            for index in find_headings(lines)
        ]

    @cached_property
    def chinese_name_column(self) -> int | None:
        """The spare column that has the Chinese for names in pinyin. Ask once the rows are in."""
        if self.is_mapped:
            return self.layout.columns.get("chinese_name")
        rows = [self.sheet.rows[index] for index in self.player_rows]
        return find_chinese_name_column(rows, self.layout.columns["name"])

    @property
    def facts(self) -> EventFacts:
        """The `Label : value` lines round the table. Of two with one label, the upper holds."""
        below = labelled_facts(self.sheet, reversed(self.footer_rows))
        below.pop("dates", None)  # A date under the table is that of its signature.
        return below | labelled_facts(self.sheet, reversed(self.title_rows))

    def headers_over(self, column: int) -> list[str]:
        cells = (cell_at(self.sheet.rows[index], column) for index in self.header_rows)
        return [cell for cell in cells if cell]

    def cells(self, role: str) -> list[str]:
        """Returns each player's cell in the column with this role."""
        return [self.layout.cell(self.sheet.rows[index], role) for index in self.player_rows]

    def numbers(self, role: str) -> list[int | None]:
        """Returns a column of start numbers or places. A shared place, `3-5` or `=3`, is 3."""
        return [parse_number(cell) for cell in self.cells(role)]

    def where(self, index: int, role: str) -> Text:
        """Names a row's cell in the column with this role, or the row if there is none."""
        return self.sheet.where(index, self.layout.columns.get(role))

    def add_row(self, index: int) -> None:
        """Adds a row under the header, as a player or as a footer."""
        row = self.sheet.rows[index]
        if _is_player(row, self.layout):
            self.player_rows.append(index)
        elif any(row):
            self.footer_rows.append(index)

    def may_continue_in(self, other: "SheetTable") -> bool:
        """Returns whether the other has the same header, and numbers that do not start again."""
        if self.layout != other.layout:
            return False
        role = next((role for role in NUMBER_ROLES if role in self.layout.columns), "no")
        first_number = self.numbers(role)[0]
        return first_number is None or first_number not in other.numbers(role)


def _has_label(row: list[str]) -> bool:
    return any(find_labelled_values(row))


def _names_rounds(row: list[str]) -> bool:
    return sum(1 for cell in row if round_number(cell)) >= 2


def parse_number(cell: str) -> int | None:
    """Reads a start number or a place."""
    found = _NUMBER.fullmatch(to_half_width(cell))
    return int(found["number"]) if found else None


def _is_player(row: list[str], layout: CrosstableLayout) -> bool:
    """Returns whether a row has a game, or any two of a name, a figure and a result."""
    if not any(row):
        return False
    first_cell = next(cell for cell in row if cell)
    name = layout.cell(row, "name")
    if _COMMENT.match(first_cell) and first_cell != name:
        return False
    round_cells = [round_.printed_in(row) for round_ in layout.rounds]
    if any(is_game(cell) for cell in round_cells):
        return True
    if _SUMMARY.match(first_cell) or _SUMMARY.match(name):
        return False
    figures = [layout.cell(row, role) for role in (*NUMBER_ROLES, "points", "rating")]
    has_name = bool(name.strip("-=:_ "))
    has_figure = any(parse_number(cell) is not None for cell in figures)
    has_result = any(parse_round_cell(cell) for cell in round_cells if cell)
    return has_name + has_figure + has_result >= 2


def find_tables(sheet: Sheet) -> list[SheetTable]:
    """Returns a table for each header in the sheet, stopping just past the limit."""
    tables: list[SheetTable] = []
    header_end = 0
    for index, row in enumerate(sheet.rows):
        if len(tables) > MAX_TABLES:
            break
        if index < header_end or not any(row):
            continue
        layout = find_layout(sheet.rows, index)
        if layout:
            titles = _take_next_titles(tables[-1]) if tables else filled_rows_above(sheet, index)
            header_end = index + layout.header_height
            above = titles[-1:] if layout.has_rounds_above else []
            table = SheetTable(
                sheet=sheet,
                layout=layout,
                header_row=index,
                header_rows=[*above, *range(index, header_end)],
                title_rows=titles,
            )
            tables.append(table)
        elif tables:
            tables[-1].add_row(index)
    return tables


def filled_rows_above(sheet: Sheet, end: int) -> list[int]:
    return [index for index in range(end) if any(sheet.rows[index])]


def _take_next_titles(table: SheetTable) -> list[int]:
    """Removes and returns those of a table's footers that are the next table's titles.

    A labelled line directly under a table, such as a signature, stays with it.
    """
    last_row = table.player_rows[-1] if table.player_rows else table.header_row
    below = [index for index in table.footer_rows if index > last_row]
    titles = list(dropwhile(lambda index: _has_label(table.sheet.rows[index]), below))
    kept = len(table.footer_rows) - len(titles)
    del table.footer_rows[kept:]
    return titles
