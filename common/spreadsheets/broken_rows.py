"""Mends a table pasted from a browser, which breaks a row at each cell that holds a flag.

A flag's column has no header. Empty cells just after it, such as a title, may be lost in the break.
"""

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
            row = _complete(_JoinedRow(cells, 1), lines[index : index + MAX_PIECES], header)
        if row:
            emptied = [""] * (row.line_count - 1)
            lines[index : index + row.line_count] = ["\t".join(row.cells), *emptied]
        elif len(cells) > max(len(header), 3):
            header = [cell.strip() for cell in cells]
    return "\n".join(lines)


def _ends_at_flag(cells: list[str], header: list[str]) -> bool:
    return 1 < len(cells) < len(header) and not cells[-1] and not header[len(cells) - 1]


def _complete(row: _JoinedRow, lines: list[str], header: list[str]) -> _JoinedRow | None:
    """Returns the row with its further lines, if they make it exactly as wide as the header."""
    if len(row.cells) == len(header):
        return row
    if not _ends_at_flag(row.cells, header):
        return None
    next_line = lines[row.line_count] if row.line_count < len(lines) else ""
    for cells in _ways_to_join(row.cells, next_line, header):
        whole = _complete(_JoinedRow(cells, row.line_count + 1), lines, header)
        if whole:
            return whole
    is_last_flag = all(header[len(row.cells) :])
    return row if row.line_count > 1 and is_last_flag else None  # The rest was empty.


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
