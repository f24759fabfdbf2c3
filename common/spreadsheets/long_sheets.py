"""A workbook of one very long sheet. `sheets` makes its frame, and the rows are written straight into the archive.

That is five times as fast as handing each cell to the library.
"""

import io
import re
from collections.abc import Iterator
from itertools import islice
from string import ascii_uppercase
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from common.spreadsheets.writing import OutputSheet, Row, xlsx_bytes

SHEET = "xl/worksheets/sheet1.xml"
# What XML cannot hold as it is, and an underscore that a spreadsheet would take to begin such an escape.
_UNSAFE = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def write_long_xlsx(target: IO[bytes], page: OutputSheet) -> None:
    """In flat memory, for up to 26 columns. A whole number is a number; anything else, a date too, is text."""
    frame = ZipFile(io.BytesIO(xlsx_bytes([page._replace(rows=())])))
    # The frame's stated size would make some readers stop after the header.
    head, end, tail = re.sub("<dimension [^>]*>", "", frame.read(SHEET).decode()).partition(
        "</sheetData>"
    )
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=2) as book:
        for name in frame.namelist():
            if name != SHEET:
                book.writestr(name, frame.read(name))
        with book.open(SHEET, "w") as sheet:
            sheet.write(head.encode())
            rows = (_row(number, row) for number, row in enumerate(page.rows, len(page.titles) + 2))
            while batch := "".join(islice(rows, 1000)):
                sheet.write(batch.encode())
            sheet.write((end + tail).encode())


def _row(number: int, row: Row) -> str:
    line = str(number)
    return f'<row r="{line}">{"".join(_cells(line, row))}</row>'


def _cells(line: str, row: Row) -> Iterator[str]:
    for column, value in zip(ascii_uppercase[: len(row)], row, strict=True):
        if type(value) is int:
            yield f'<c r="{column}{line}"><v>{value}</v></c>'
        elif value is not None and value != "":
            yield f'<c r="{column}{line}" t="inlineStr"><is><t>{_UNSAFE.sub(_escape, str(value))}</t></is></c>'


def _escape(match: re.Match[str]) -> str:
    return _ENTITIES.get(match[0]) or f"_x{ord(match[0]):04X}_"
