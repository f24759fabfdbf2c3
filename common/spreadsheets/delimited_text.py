"""Splits CSV or pasted text into rows of cells."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from common.batches import Spool
from common.findings import Refusal, text
from common.spreadsheets.aligned_text import split_aligned
from common.spreadsheets.broken_rows import join_broken_rows
from common.spreadsheets.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, table_too_large

SEPARATORS = "\t;,|，；"
SAMPLE_LINES = 200  # The separator is chosen from these.

_LINE = re.compile(r".*\n|.+")  # `splitlines` would also break at a form feed, and the like.

# What keeps a CSV cell as text in a spreadsheet: an apostrophe in front, or ="007".
_KEPT_AS_TEXT = re.compile(
    r"""'(?P<escaped>'*[-=+@＝＋－＠].*|\d+)|="(?P<quoted>[^"]*)\"""", re.DOTALL
)


def split_rows(content: str) -> Iterator[list[str]]:
    """Yields each row's trimmed cells, split at whichever separator gives the fullest table."""
    filled = content.rstrip(SEPARATORS + " \n")
    most_separators = max(filled.count(separator) for separator in SEPARATORS + " ")
    if filled.count("\n") >= MAX_ROWS or most_separators > MAX_CELLS:
        raise Refusal(table_too_large())

    rest_of_last_line = content[len(filled) :].partition("\n")[0][:MAX_COLUMNS]
    content = join_broken_rows(filled + rest_of_last_line).rstrip(SEPARATORS + " \n")
    has_text_markers = "'" in content or '="' in content
    for row in _split_lines(Spool(line[0] for line in _LINE.finditer(content))):
        if len(row) > MAX_COLUMNS:
            raise Refusal(table_too_large())
        yield [_remove_text_marker(cell) for cell in row] if has_text_markers else row


def _split_lines(lines: Sequence[str]) -> Iterable[list[str]]:
    filled_lines = (line for line in lines if line.strip())
    sample = [line[:5000] for line in islice(filled_lines, SAMPLE_LINES)]
    separator = max(SEPARATORS, key=lambda candidate: _count_separator(sample, candidate))
    gap = _find_gap_pattern(sample, separator)
    if gap:
        return _split_at_gaps(lines, gap)
    return split_aligned(lines) or _split_csv(lines, separator)


class _SeparatorCount(NamedTuple):
    """Lines of one width count first, since commas in names and decimals come unevenly."""

    in_lines_of_one_width: int
    in_widest_line: int


def _count_separator(sample: list[str], separator: str) -> _SeparatorCount:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in sample]
    widths = Counter(line.count(separator) for line in unquoted)
    totals = [width * lines for width, lines in widths.items() if lines > 1]
    return _SeparatorCount(
        in_lines_of_one_width=max(totals, default=0), in_widest_line=max(widths, default=0)
    )


def _find_gap_pattern(sample: list[str], separator: str) -> str | None:
    """Returns the pattern of the spaces between cells, if spaces separate them.

    Spaces cannot show an empty cell, so they count only where all rows have the same width.
    """
    if len(sample) < 2:
        return None
    for gap in (" {2,}", " +"):
        widths = [len(re.split(gap, line.strip())) for line in sample]
        table_width = widths[-1]
        top = widths.index(table_width)
        is_most_of_sample = 2 * top < len(widths)
        is_even = set(widths[top:]) == {table_width}
        top_lines = sample[max(top - 1, 0) : top + 1]
        has_separator = any(separator in line for line in top_lines)
        if table_width > 1 and is_most_of_sample and is_even and not has_separator:
            return gap
    return None


def _split_at_gaps(lines: Sequence[str], gap: str) -> list[list[str]]:
    trimmed = (line.strip() for line in lines)
    rows = [re.split(gap, line, maxsplit=MAX_COLUMNS) if line else [] for line in trimmed]
    table_width = len(rows[-1])
    for index in range(SAMPLE_LINES, len(rows)):
        if rows[index] and len(rows[index]) != table_width:
            message = text(
                "Line %(line)s has more or fewer cells than the last. Save it as CSV.",
                line=index + 1,
            )
            raise Refusal(message)
    return rows


def _split_csv(lines: Sequence[str], separator: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for record in reader:
            if reader.line_num > start + 1:
                # A cell holds a line break, or a stray quotation mark swallowed rows.
                # The strict reader raises only for the second.
                list(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
            start = reader.line_num
            # Interning saves memory, since most columns repeat a few values.
            cells = [sys.intern(cell.strip()) for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            yield cells
    except csv.Error as cause:
        message = text(
            "Line %(line)s has a quotation mark that is never closed, or an overlong cell.",
            line=start + 1,
        )
        raise Refusal(message) from cause


def _remove_text_marker(cell: str) -> str:
    if not cell.startswith(("'", "=")):
        return cell
    found = _KEPT_AS_TEXT.fullmatch(cell)
    if not found:
        return cell
    return found["escaped"] or found["quoted"]
