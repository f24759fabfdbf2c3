"""Finding the crosstables in a sheet: their titles, their header and their players' rows."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile

from common.spreadsheets.cells import narrow, one_line
from common.spreadsheets.reading import Sheet
from tournaments.formats.crosstable.layout import (
    Layout,
    cell_at,
    layout_at,
    printed_in,
    round_number,
)
from tournaments.formats.crosstable.marks import is_game, round_marks
from tournaments.formats.shared.facts import Fact, Facts, labelled
from tournaments.validation.contradictions import MAX_TABLES

NUMBERINGS = ("no", "serial", "place", "rank")
_BOILERPLATE = re.compile(
    r"from the tournament.database|last update|https?:|www\.|sep=|tournament table|fill in fmjd|fmjd.report|"
    r"(final |starting )?rank(ing)?\b.{0,10}(crosstable|after|$)|crosstable|you find all|chess-tournament-results|"
    r"page \d|第 ?\d+ ?页|[^:：]{1,30}(:\s|：)|\W*$",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"合计|总计|平均|(total|average|sum)\W*$", re.IGNORECASE)


@dataclass
class Section:
    sheet: Sheet
    layout: Layout
    header: int
    titles: list[int]  # Rows are indexes into the sheet's.
    rows: list[int] = field(default_factory=list)
    footers: list[int] = field(default_factory=list)

    def numbers(self, role: str) -> list[int | None]:
        """A column of start numbers or places. A shared place such as `3-5` or `=3` is 3."""
        column = self.layout.columns.get(role)
        return [_number(cell_at(self.sheet.rows[row], column)) for row in self.rows]

    @property
    def headings(self) -> list[Fact]:
        """The title lines that could name the event or the section."""
        headings = []
        for index in self.titles:
            row = self.sheet.rows[index]
            line = one_line(", ".join(dict.fromkeys(filter(None, row))))
            if (
                not _BOILERPLATE.match(line)
                and not any(labelled(row))
                and sum(map(bool, map(round_number, row))) < 2
            ):
                name = re.sub(
                    r"(?<=..)[ (（]*(成绩表|成绩公告|积分编排记录表|记录表|交叉表)[)）]?$", "", line
                )
                headings.append(Fact(name[:200], self.sheet.where(index)))
        return headings

    @property
    def facts(self) -> Facts:
        return {
            name: Fact(value, self.sheet.where(index, column))
            for index in reversed(self.titles + self.footers)
            for name, value, column in labelled(self.sheet.rows[index])
            if name != "dates"
            or index < self.header  # A date under the table is that of its signature.
        }

    def add(self, index: int) -> None:
        if _is_player(self.sheet.rows[index], self.layout):
            self.rows.append(index)
        elif any(self.sheet.rows[index]):
            self.footers.append(index)

    def runs_on_in(self, other: "Section") -> bool:
        """Whether the other could be this table's next page: the same header, and numbers that do not start again."""
        role = next((role for role in NUMBERINGS if role in self.layout.columns), "no")
        repeated = set(self.numbers(role)[:1]) & set(other.numbers(role)) - {None}
        return self.layout == other.layout and not repeated


def _number(cell: str) -> int | None:
    found = re.fullmatch(
        r"[=#第T(]? ?([0-9]{1,6})(?:[.,]0+|[.)名=号]| ?[-~] ?[0-9]+\.?)?", narrow(cell)
    )
    return int(found[1]) if found else None


def _is_player(row: list[str], layout: Layout) -> bool:
    first, name = next(filter(None, row), "#"), cell_at(row, layout.columns.get("name"))
    if re.match(r"#(?![0-9]|[A-Z/0]+[!?]?$)", first) and first != name:
        return False
    printed = [printed_in(row, round_) for round_ in layout.rounds]
    if any(map(is_game, printed)):
        return True
    if _SUMMARY.match(first) or _SUMMARY.match(name):
        return False
    figures = (cell_at(row, layout.columns.get(role)) for role in (*NUMBERINGS, "points", "rating"))
    has_figure = any(_number(cell) is not None for cell in figures)
    has_result = any(cell and round_marks(cell) for cell in printed)
    return has_figure + has_result + bool(name.strip("-=:_ ")) >= 2


def find_sections(sheet: Sheet) -> list[Section]:
    """Each header starts one. What stands between a table's last player and the next header is that one's titles."""
    sections: list[Section] = []
    resume = 0
    for index in range(len(sheet.rows)):
        if len(sections) > MAX_TABLES:
            break
        if index < resume or not any(sheet.rows[index]):
            continue
        if layout := layout_at(sheet.rows, index):
            sections.append(
                Section(
                    sheet, layout, index, _titles(sheet, sections[-1] if sections else None, index)
                )
            )
            resume = index + layout.height
        elif sections:
            sections[-1].add(index)
    return sections


def _titles(sheet: Sheet, before: Section | None, header: int) -> list[int]:
    if before is None:
        return [index for index in range(header) if any(sheet.rows[index])]
    last = before.rows[-1] if before.rows else before.header
    between = [index for index in before.footers if index > last]
    # A signature line directly under a table belongs to it; the next one's titles start at a plain line.
    titles = list(dropwhile(lambda index: any(labelled(sheet.rows[index])), between))
    del before.footers[len(before.footers) - len(titles) :]
    return titles
