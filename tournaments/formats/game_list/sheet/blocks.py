"""Splits a sheet into blocks: runs of games under one header and one heading."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from common.findings import Refusal, Text
from common.spreadsheets.cells import tidy_name
from common.spreadsheets.reading import Sheet, cell_at
from tournaments.formats.game_list.sheet.grammar import bare_name, bare_number, parse_result
from tournaments.formats.game_list.sheet.headers import SIDES
from tournaments.formats.game_list.sheet.headings import Heading, parse_heading
from tournaments.formats.game_list.sheet.layout import GameLayout, find_game_layout
from tournaments.formats.shared.facts import find_labelled_values
from tournaments.formats.tables.chinese_names import find_chinese_name_column, is_chinese_for
from tournaments.formats.tables.titles import find_site_menus, is_before_last_update, row_as_line

_FOOTER = re.compile(
    r"#\s|合计|总计|小计|平均|共\s*\d+|制表|(备注|注|说明)\s*\d*[:：]|(totals?|notes?|source)\s*(:|$)",
    re.IGNORECASE,
)


class SheetLine(NamedTuple):
    """A row that is neither a header nor a game."""

    row: int
    heading: Heading


@dataclass(kw_only=True, eq=False)
class GameBlock:
    """Rows are indexes into the sheet's."""

    sheet: Sheet
    layout: GameLayout
    header_row: int
    round: int | None = None
    day: date | None = None
    group: str = ""  # From a 组别 column or label.
    titles: list[str] = field(default_factory=list)  # The sheet's first, then the nearest.
    lines: list[SheetLine] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)

    @property
    def label(self) -> str:
        """What tells the block's event from others in the file."""
        return self.group or " ".join(dict.fromkeys([self.sheet_title, *self.titles[-1:]])).strip()

    @cached_property
    def sheet_title(self) -> str:
        return parse_heading([self.sheet.name]).title

    def where(self, row: int, role: str | None = None) -> Text:
        if role == "outcome":
            return self.sheet.where(row, self.layout.result_column)
        return self.sheet.where(row, self.layout.columns.get(role or ""))

    def player(self, row: int, side: str) -> str:
        """Returns a side's name or, in a table without names, the start number."""
        cells = self.sheet.rows[row]
        if f"{side}_name" in self.layout.columns:
            return bare_name(self.layout.cell(cells, f"{side}_name"))
        return bare_number(self.layout.cell(cells, f"{side}_no"))

    @cached_property
    def chinese_name_columns(self) -> dict[str, int | None]:
        """Each side's column with the Chinese for names in pinyin. Ask once the rows are in."""
        rows = [self.sheet.rows[row] for row in self.rows]
        columns = {side: self.layout.player_column(side) or 0 for side in SIDES}
        return {side: find_chinese_name_column(rows, columns[side]) for side in SIDES}

    def chinese_name(self, row: int, side: str) -> str:
        cell = cell_at(self.sheet.rows[row], self.chinese_name_columns[side])
        return tidy_name(cell) if is_chinese_for(cell, self.player(row, side)) else ""


def find_blocks(
    sheet: Sheet, layout: GameLayout | None = None, header_rows: list[int] | None = None
) -> list[GameBlock]:
    """Returns the sheet's blocks. `layout` and `header_rows` are given where an arbiter mapped."""
    headers = [sheet.rows[index] for index in header_rows or []]
    is_mapped = layout is not None
    blocks: list[GameBlock] = []
    lines: list[int] = []
    header_row = max(header_rows or [0])
    header_end = 0
    for index, row in enumerate(sheet.rows):
        if index < header_end or not any(row) or row in headers:
            continue
        new_layout = None if is_mapped else find_game_layout(sheet.rows, index)
        if new_layout:
            layout = new_layout
            header_row = index
            header_end = index + layout.height
        elif layout and _is_game_row(row, layout):
            group = layout.cell(row, "group")
            last = blocks[-1] if blocks else None
            is_new_group = last and group and group != last.group
            if not last or lines or last.header_row != header_row or is_new_group:
                block = GameBlock(sheet=sheet, layout=layout, header_row=header_row)
                _apply_headings(block, lines, last)
                block.group = group or block.group
                blocks.append(block)
                lines = []
            blocks[-1].rows.append(index)
        elif not layout or not _is_unused_row(row):
            lines.append(index)
    if layout and not blocks and not is_mapped:  # A blank form.
        blocks.append(GameBlock(sheet=sheet, layout=layout, header_row=header_row))
    if blocks:
        # Under the last game, a line heads nothing.
        blocks[-1].lines += [SheetLine(index, Heading()) for index in lines]
    return blocks


def is_footer(row: list[str]) -> bool:
    return bool(_FOOTER.match(row_as_line(row)))


def _is_unused_row(row: list[str]) -> bool:
    """Returns whether a row holds only a board's number, as on a printed form."""
    return all(re.fullmatch(r"[0-9]*|[-:=]+", bare_number(cell)) for cell in row)


def _is_game_row(row: list[str], layout: GameLayout) -> bool:
    if len(set(row) - {""}) < 2:
        return False
    with suppress(Refusal):
        parse_result(layout.result(row))
        return any(character.isalnum() for cell in row for character in cell)  # Not a ruler.
    if is_footer(row):
        return False
    if not any(cell_at(row, layout.player_column(side)) for side in SIDES):
        return False
    not_a_round = [cell for column, cell in enumerate(row) if column != layout.columns.get("round")]
    has_colon = any(re.match(r"[^\W\d]+ ?[:：]", cell) for cell in row)
    has_label = has_colon and any(find_labelled_values(row))
    return not has_label and not parse_heading(not_a_round).round


def _apply_headings(block: GameBlock, lines: list[int], last: GameBlock | None) -> None:
    """Gives a block what the lines over it say. What they leave unsaid carries on."""
    printed = {index: row_as_line(block.sheet.rows[index]) for index in lines}
    for index in lines:
        is_name = is_before_last_update(printed, index)
        block.lines.append(SheetLine(index, parse_heading(block.sheet.rows[index], is_name)))
    if last:
        block.round, block.day = last.round, last.day
        block.group, block.titles = last.group, last.titles
    else:
        block.round = parse_heading([block.sheet.name]).round
    headings = [line.heading for line in block.lines]
    for heading in headings:
        block.group = heading.group or block.group
        if heading.round:
            block.round, block.day = heading.round, heading.day
    is_new_table = not last or last.header_row != block.header_row
    if is_new_table or any(heading.round or heading.names_group for heading in headings):
        menus = find_site_menus(printed)
        own_headings = [heading for index, heading in block.lines if index not in menus]
        titles = [heading.title for heading in own_headings if heading.title]
        if titles:
            block.titles = [(block.titles or titles)[0], titles[-1]]
