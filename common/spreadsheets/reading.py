"""Bytes to text, and to sheets of rows of strings: from a workbook, a CSV file or a pasted table."""

import csv
import io
import re
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import inf
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
import msgspec

from common.findings import Refusal, Text, text

MEGABYTE = 2**20
MAX_FILE_BYTES = 32 * MEGABYTE
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_ROWS = 300_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000
MAX_WORKBOOK_SECONDS = 60

SAMPLE_LINES = 200  # These tell the separator.
SEPARATORS = "\t;,|，；"
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# What keeps a CSV cell as text in a spreadsheet: the apostrophe that `sheets` writes, or ="007".
_KEPT_AS_TEXT = re.compile(r"""'('*[-=+@＝＋－＠].*|\d+)|="([^"]*)\"""", re.DOTALL)


class Sheet(NamedTuple):
    """`rows[0]` is the row that a spreadsheet numbers 1. Cells are trimmed, and rows may differ in length."""

    name: str  # Empty for a text file.
    rows: list[list[str]]

    def where(self, row: int, column: int | None = None) -> Text:
        """Names a row or a cell, given as indexes into `rows`."""
        if column is None:
            place = text("row %(row)s", row=row + 1)
        else:
            place = text("cell %(cell)s", cell=f"{column_letters(column)}{row + 1}")
        return (
            text("sheet “%(sheet)s”, %(place)s", sheet=self.name, place=place)
            if self.name
            else place
        )


def column_letters(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def read_bytes(path: str | Path) -> bytes:
    """A file's content, stopping just past the size limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as cause:
        raise Refusal(
            text("Cannot open %(path)s: %(cause)s.", path=path, cause=cause.strerror)
        ) from cause


def check_size(data: bytes, limit: int = MAX_FILE_BYTES) -> None:
    if len(data) > limit:
        raise Refusal(
            text("The file is larger than the limit of %(limit)s MB.", limit=limit // MEGABYTE)
        )


def decode(data: bytes) -> str:
    """The file's text, with every line ending as a plain newline."""
    # A crosstable looks like noise to the library's scoring, which would drop UTF-8 and turn each ½ into 陆.
    matches = charset_normalizer.from_bytes(
        data, threshold=inf, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"]
    )
    best = next((match for match in matches if match.encoding == "utf_8"), matches.best())
    if best is None:
        raise Refusal(
            text(
                "The file is neither a workbook nor readable text. Save it as xlsx, or as UTF-8 text."
            )
        )
    return re.sub(r"\r+\n?", "\n", str(best).lstrip("\ufeff").rstrip("\x1a"))


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_sheets(data: bytes) -> list[Sheet]:
    """Every visible sheet that holds something. Text gives one sheet."""
    check_size(data)
    return _read_workbook(data) if is_workbook(data) else [split_text(decode(data))]


def _too_large() -> Refusal:
    return Refusal(
        text(
            "The table is past the limit of %(rows)s rows, %(columns)s columns or %(cells)s cells. If it looks small, "
            "a stray cell lies far from it: copy the table alone into a new workbook.",
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
            cells=MAX_CELLS,
        )
    )


def _damaged() -> Refusal:
    return Refusal(
        text(
            "The file is damaged, or is not a workbook. Open it in a spreadsheet and save it as xlsx."
        )
    )


class _Answer(msgspec.Struct):
    sheets: list[Sheet] = []
    fault: str = ""


def _read_workbook(data: bytes) -> list[Sheet]:
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    reader = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(reader), str(MAX_ROWS), str(MAX_COLUMNS), str(MAX_CELLS)]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_WORKBOOK_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as cause:
        raise _damaged() from cause
    if done.returncode:
        raise (
            _too_large()
            if re.search(rb"Cell limit|memory allocation|MemoryError", done.stderr)
            else _damaged()
        )
    answer = msgspec.json.decode(done.stdout, type=_Answer)
    if answer.fault == "password":
        raise Refusal(text("The workbook has a password. Save a copy without one."))
    if answer.fault:
        raise _too_large()
    return answer.sheets


def _check_unpacked_size(data: bytes) -> None:
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as cause:
        raise _damaged() from cause
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise Refusal(
            text("Unpacked, the workbook is larger than the limit of %(limit)s MB.", limit=limit)
        )


def split_text(content: str) -> Sheet:
    """Cuts CSV or pasted text into cells, at whichever separator gives the fullest table."""
    if re.match(r"\s*<(\?xml|!doctype|html|meta|table)", content, re.IGNORECASE):
        raise Refusal(
            text(
                "The file is a web page, whatever its name. Open it in a spreadsheet and save it as xlsx."
            )
        )
    content = content.rstrip(SEPARATORS + " \n")
    if content.count("\n") >= MAX_ROWS or max(map(content.count, SEPARATORS + " ")) > MAX_CELLS:
        raise _too_large()
    lines = io.StringIO(content).readlines()
    sample = [line[:5000] for line in islice(filter(str.strip, lines), SAMPLE_LINES)]
    separator = max(SEPARATORS, key=lambda each: _fullness(sample, each))
    gap = _gap_between_cells(sample, separator)
    rows = _split_at_gaps(lines, gap) if gap else list(_records(lines, separator))
    if max(map(len, rows), default=0) > MAX_COLUMNS:
        raise _too_large()
    if "'" in content or '="' in content:
        rows = [
            [_as_typed(cell) if cell.startswith(("'", "=")) else cell for cell in row]
            for row in rows
        ]
    return Sheet("", rows)


def _fullness(sample: list[str], separator: str) -> tuple[int, int]:
    """How many separators lie in the lines of the commonest width. Commas in names and decimals come second."""
    counts = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in sample)
    return max((count * lines for count, lines in counts.items() if lines > 1), default=0), max(
        counts, default=0
    )


def _gap_between_cells(sample: list[str], separator: str) -> str | None:
    """Spaces cannot show an empty cell, so they separate cells only where every row of the table is as full."""
    for gap in (" {2,}", " +") if len(sample) > 1 else ():
        widths = [len(re.split(gap, line.strip())) for line in sample]
        top = widths.index(widths[-1])
        is_even = widths[-1] > 1 and 2 * top < len(widths) and set(widths[top:]) == {widths[-1]}
        if is_even and not any(separator in line for line in sample[max(top - 1, 0) : top + 1]):
            return gap
    return None


def _split_at_gaps(lines: list[str], gap: str) -> list[list[str]]:
    rows = [
        re.split(gap, line.strip(), maxsplit=MAX_COLUMNS) if line.strip() else [] for line in lines
    ]
    for index in range(SAMPLE_LINES, len(rows)):
        if len(rows[index]) not in (0, len(rows[-1])):
            raise Refusal(
                text(
                    "Line %(line)s has more or fewer cells than the last. Save it as CSV.",
                    line=index + 1,
                )
            )
    return rows


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    try:
        for record in reader:
            if (
                reader.line_num > start + 1
            ):  # A line break in a cell, unless a stray quotation mark swallowed rows.
                list(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
            start = reader.line_num
            cells = list(
                map(sys.intern, map(str.strip, record))
            )  # Most columns repeat a few values.
            while cells and not cells[-1]:
                cells.pop()
            yield cells
    except csv.Error as cause:
        message = text(
            "Line %(line)s has a quotation mark that is never closed, or an overlong cell.",
            line=start + 1,
        )
        raise Refusal(message) from cause


def _as_typed(cell: str) -> str:
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2]) if kept else cell
