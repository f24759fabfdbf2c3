"""Splits text whose columns are lined up with spaces, as Vega and Swiss Perfect print them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

MIN_COLUMNS = 4
MAX_LINE_LENGTH = 1000

_NUMBERED = re.compile(r" *[0-9]{1,4}(\.|-[0-9]{1,4})? +[^ ,;]")
_RULER = re.compile(r"[-=_+| \n]*")
_HEADER = re.compile(r"(?=[^\t;,，；]+$).*\w {2,}\w.*\n?")
_SECOND_HALF = "\0"  # Stands for the second place that a Chinese character takes up.


def split_aligned(lines: Sequence[str]) -> list[list[str]] | None:
    """Returns the rows, if the text has such a table. A line outside it is one cell."""
    cells: dict[int, list[str]] = {}  # By line.
    for table in _find_tables(lines):
        printed = [lines[index].rstrip().replace("|", " ") for index in table]
        if max(map(len, printed)) > MAX_LINE_LENGTH:
            return None
        # Some programs pad a name by its characters, and some by its width.
        attempts = [_split_table(printed), _split_table([_widen(line) for line in printed])]
        rows = max(attempts, key=lambda attempt: sum(map(bool, attempt[0])))
        if len(rows[0]) >= MIN_COLUMNS:
            cells.update(zip(table, rows, strict=True))
    if not cells:
        return None
    return [
        cells.get(index, [] if _RULER.fullmatch(line) else [line.strip()])
        for index, line in enumerate(lines)
    ]


def _find_tables(lines: Sequence[str]) -> Iterator[list[int]]:
    """Yields the indexes of each header, and of the rows under it."""
    table: list[int] = []
    for index, line in enumerate(lines):
        if _RULER.fullmatch(line):
            continue
        # One who shares a place may have no number, and must not be taken for a header.
        is_unnumbered_row = len(table) > 1 and table[-1] == index - 1 and "  " in line.strip()
        if table and "\t" not in line and (_NUMBERED.match(line) or is_unnumbered_row):
            table.append(index)
            continue
        if len(table) > 1:
            yield table
        table = [index] if _HEADER.fullmatch(line[:MAX_LINE_LENGTH]) else []
    if len(table) > 1:
        yield table


def _widen(line: str) -> str:
    return "".join(
        character + _SECOND_HALF if unicodedata.east_asian_width(character) in "WF" else character
        for character in line
    )


def _split_table(lines: list[str]) -> list[list[str]]:
    """Cuts the lines wherever all of them have a space."""
    filled = {place for line in lines for place, character in enumerate(line) if character != " "}
    outline = "".join("x" if place in filled else " " for place in range(max(map(len, lines))))
    starts: list[int] = []
    for run in re.finditer("x+", outline):
        has_header = lines[0][run.start() : run.end()].strip()
        # Names of like length may all have their space at one place.
        if has_header or not starts or run.start() - 2 not in filled:
            starts.append(run.start())
    spans = list(pairwise([*starts, len(outline)]))
    return [
        [line[start:end].replace(_SECOND_HALF, "").strip() for start, end in spans]
        for line in lines
    ]
