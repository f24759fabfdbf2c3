"""Mends a table pasted from a browser, which breaks a row at each cell that holds a flag.

A flag's column has no header. Empty cells just after it, such as a title, may be lost in the break.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

MAX_PIECES = 3  # A pairing has two flags.
MAX_LOST_CELLS = 3


class _JoinedRow(NamedTuple):
    cells: list[str]
    line_count: int


def join_broken_rows(content: str) -> str:
    """Returns the text with each row on its first line. Its other lines are left empty."""
    if "\t\n" not in content:
        return content
    lines = content.split("\n")
    header: list[str] = []
    for index, line in enumerate(lines):
        cells = line.split("\t")
        row = None
        if _ends_at_flag(cells, header):
            rows = _completions(_JoinedRow(cells, 1), lines[index : index + MAX_PIECES], header)
            row = min(rows, key=partial(_count_headless_cells, header), default=None)
        if row:
            emptied = [""] * (row.line_count - 1)
            lines[index : index + row.line_count] = ["\t".join(row.cells), *emptied]
        elif len(cells) > max(len(header), 3):
            header = [cell.strip() for cell in cells]
    return "\n".join(lines)


def _ends_at_flag(cells: list[str], header: list[str]) -> bool:
    is_short = 1 < len(cells) < len(header)
    return is_short and not cells[-1].strip() and not header[len(cells) - 1]


def _completions(row: _JoinedRow, lines: list[str], header: list[str]) -> Iterator[_JoinedRow]:
    """Yields each way in which further lines make the row as wide as the header."""
    if len(row.cells) == len(header):
        yield row
    if not _ends_at_flag(row.cells, header):
        return
    next_line = lines[row.line_count] if row.line_count < len(lines) else ""
    for cells in _ways_to_join(row.cells, next_line, header):
        yield from _completions(_JoinedRow(cells, row.line_count + 1), lines, header)
    is_last_flag = all(header[len(row.cells) :])
    if row.line_count > 1 and is_last_flag:  # The rest was empty.
        yield row


def _count_headless_cells(header: list[str], row: _JoinedRow) -> int:
    """Counts the filled cells under no header. A row that has shifted has more of them."""
    return sum(1 for name, cell in zip(header, row.cells, strict=False) if cell and not name)


def _ways_to_join(start: list[str], line: str, header: list[str]) -> list[list[str]]:
    if not line.strip():
        return []
    rest = line.split("\t")
    ways = []
    for lost in range(MAX_LOST_CELLS + 1):
        if not any(header[len(start) : len(start) + lost]):
            ways.append(start + [""] * lost + rest)
    if not rest[0]:  # The flag's own cell, given again.
        ways.append(start + rest[1:])
    return ways
