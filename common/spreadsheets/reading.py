"""Reads a workbook, a CSV file, a web page or a pasted table into sheets of strings."""

import io
import logging
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Sequence
from math import inf
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
import msgspec

from common.findings import Refusal, Text, text
from common.spreadsheets.delimited_text import split_rows
from common.spreadsheets.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, table_too_large
from common.spreadsheets.web_page import is_web_page, split_web_page
from common.spreadsheets.writing import OutputSheet, xlsx_bytes

logger = logging.getLogger(__name__)

MEGABYTE = 2**20
MAX_FILE_BYTES = 32 * MEGABYTE
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_WORKBOOK_SECONDS = 60

_XLSX_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_OUT_OF_MEMORY = re.compile(rb"Cell limit|memory allocation|MemoryError")

# Gathers a sheet's rows: `list`, or for a table that may be very long, `Spool`.
RowStore = Callable[[Iterable[list[str]]], Sequence[list[str]]]


class Sheet(NamedTuple):
    """Rows of trimmed cells, which may differ in length. `rows[0]` is a spreadsheet's row 1."""

    name: str  # Empty for a text file.
    rows: Sequence[list[str]]

    def where(self, row: int, column: int | None = None) -> Text:
        """Names a row or a cell, given as indexes into `rows`."""
        if column is None:
            place = text("row %(row)s", row=row + 1)
        else:
            place = text("cell %(cell)s", cell=f"{column_letters(column)}{row + 1}")
        if not self.name:
            return place
        return text("sheet “%(sheet)s”, %(place)s", sheet=self.name, place=place)


class EncodedSheet(NamedTuple):
    """A `Sheet` as msgspec reads it, with each row left to be decoded when its turn comes."""

    name: str
    rows: list[msgspec.Raw]

    def decoded(self, decode_row: Callable[[msgspec.Raw], list[str]], store: RowStore) -> Sheet:
        return Sheet(self.name, store(map(decode_row, self.rows)))


def cell_at(row: list[str], column: int | None) -> str:
    """Returns a cell, or nothing if the row has no such column."""
    if column is None or column >= len(row):
        return ""
    return row[column]


def column_letters(column: int) -> str:
    """Returns a column's name in a spreadsheet: A for 0, and AA for 26."""
    before, letter = divmod(column, 26)
    prefix = column_letters(before - 1) if before else ""
    return prefix + chr(ord("A") + letter)


def read_bytes(path: str | Path) -> bytes:
    """Returns a file's content, stopping just past the size limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as cause:
        message = text("Cannot open %(path)s: %(cause)s.", path=path, cause=cause.strerror)
        raise Refusal(message) from cause


def check_size(data: bytes, limit: int = MAX_FILE_BYTES) -> None:
    if len(data) > limit:
        megabytes = limit // MEGABYTE
        raise Refusal(text("The file is larger than the limit of %(limit)s MB.", limit=megabytes))


def decode(data: bytes, encoding: str | None = None) -> str:
    """Returns the file's text, with every line ending as a plain newline."""
    content = _decode_as(data, encoding) if encoding else _decode_as_likeliest(data)
    content = content.lstrip("\ufeff").rstrip("\x1a")
    content = content.replace("\r\n", "\n")  # The usual case, without a string for each line.
    return re.sub(r"\r+\n?", "\n", content)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as cause:
        message = text(
            "Line %(line)s is not %(encoding)s text. Choose another encoding.",
            line=data.count(b"\n", 0, cause.start) + 1,
            encoding=encoding,
        )
        raise Refusal(message) from cause


def _decode_as_likeliest(data: bytes) -> str:
    # To the library's scoring a crosstable looks like noise. Left alone, it would drop UTF-8
    # and turn each ½ into 陆.
    matches = charset_normalizer.from_bytes(
        data, threshold=inf, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"]
    )
    best = next((match for match in matches if match.encoding == "utf_8"), matches.best())
    if best is None:
        message = text(
            "The file is neither a workbook nor readable text. Save it as xlsx, or as UTF-8 text."
        )
        raise Refusal(message)
    return str(best)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_XLSX_SIGNATURE, _XLS_SIGNATURE))


def read_sheets(data: bytes, encoding: str | None = None, store: RowStore = list) -> list[Sheet]:
    """Returns every visible sheet that holds something. A text file gives one sheet."""
    check_size(data)
    if is_workbook(data):
        return [sheet.decoded(msgspec.json.decode, store) for sheet in _read_workbook(data)]
    return [split_text(decode(data, encoding), store)]


def split_text(content: str, store: RowStore = list) -> Sheet:
    """Returns CSV, a web page or pasted text as a sheet."""
    rows = split_web_page(content) if is_web_page(content) else split_rows(content)
    return Sheet(name="", rows=store(rows))


class _WorkbookOutput(msgspec.Struct):
    """What `workbook_process` prints."""

    sheets: list[EncodedSheet] = []
    fault: str = ""


def _read_workbook(data: bytes) -> list[EncodedSheet]:
    """Reads the workbook in a process of its own, whose time and memory are limited."""
    if data.startswith(_XLSX_SIGNATURE):
        _check_unpacked_size(data)
    process = _run_reader(data)
    if process.returncode:
        _require_working_reader()
        if _OUT_OF_MEMORY.search(process.stderr):
            raise Refusal(table_too_large())
        raise Refusal(_damaged_file())

    output = msgspec.json.decode(process.stdout, type=_WorkbookOutput)
    if output.fault == "password":
        raise Refusal(text("The workbook has a password. Save a copy without one."))
    if output.fault == "merged":
        message = text("Cells merged across rows cannot be read from ods. Save the file as xlsx.")
        raise Refusal(message)
    if output.fault:
        raise Refusal(table_too_large())
    return output.sheets


def _run_reader(data: bytes) -> subprocess.CompletedProcess[bytes]:
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), str(MAX_ROWS), str(MAX_COLUMNS), str(MAX_CELLS)]
    try:
        return subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_WORKBOOK_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as cause:
        message = text(
            "The workbook was not read within %(seconds)s seconds. Try again, or save it as CSV.",
            seconds=MAX_WORKBOOK_SECONDS,
        )
        raise Refusal(message) from cause


def _require_working_reader() -> None:
    """Refuses if even a sound workbook cannot be read, so that the user's file is not blamed."""
    process = _run_reader(xlsx_bytes([OutputSheet("sound", ["name", "rating"], [["A", 1500]])]))
    if process.returncode:
        logger.error("The workbook reader is broken:\n%s", process.stderr.decode(errors="replace"))
        message = text(
            "The office's workbook reader is broken, so your file was not read. Save it as CSV, "
            "or ask whoever runs the office to install it again. The office's log has the cause."
        )
        raise Refusal(message)


def _check_unpacked_size(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as cause:
        raise Refusal(_damaged_file()) from cause
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        message = text(
            "Unpacked, the workbook is larger than the limit of %(limit)s MB.",
            limit=MAX_UNPACKED_BYTES // MEGABYTE,
        )
        raise Refusal(message)


def _damaged_file() -> Text:
    return text(
        "The file is damaged, or is not a workbook. Open it in a spreadsheet and save it as xlsx."
    )
