"""Reads a workbook from standard input and prints its cells as JSON.

`reading` runs this as a process of its own. The workbook library lays a sheet out in full, so one
far-away cell or one damaged length can ask for gigabytes, and a failed allocation ends the
process. Here that costs only this process, whose memory is capped.
"""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY = 700 * 2**20

_ODS_MERGED_ROWS = re.compile(rb"""number-rows-spanned=["'](?!1["'])""")


def cell_text(value: object) -> str:
    match value:
        case str():
            return value.strip()
        case float():
            return f"{value:.15g}"  # A spreadsheet keeps 15 digits.
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case timedelta():
            return str(value).removesuffix(":00")
        case CellError():
            return value.value
    return str(value)


def read_ods_content(data: bytes) -> bytes:
    """Returns the XML of an OpenDocument file's sheets, or nothing for another kind of workbook."""
    with suppress(zipfile.BadZipFile, KeyError):
        return zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    return b""


def fill_merged_cells(rows: list[list[Any]], sheet: CalamineSheet) -> None:
    """Repeats each merged value down its first column, but never across.

    A row with nothing of its own stays empty: it is only the lower part of a tall title or row.
    """
    is_filled = [any(row) for row in rows]
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges:
        for index in range(top + 1, min(bottom + 1, len(rows))):
            if is_filled[index] and left < len(rows[index]):
                rows[index][left] = rows[top][left]


def read_workbook(data: bytes, max_rows: int, max_columns: int, max_cells: int) -> dict[str, Any]:
    """Returns the name and rows of each visible sheet, or the fault that stopped the reading."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    ods_content = read_ods_content(data)
    if _ODS_MERGED_ROWS.search(ods_content):  # The library cannot say which cells they are.
        return {"fault": "merged"}
    sheets = []
    cell_count = 0
    for metadata in book.sheets_metadata:
        if metadata.typ != SheetTypeEnum.WorkSheet or metadata.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(metadata.name, load_merged_cells=not ods_content)
        if sheet.end is None:
            continue
        last_row, last_column = sheet.end
        cell_count += (last_row + 1) * (last_column + 1)
        if last_row >= max_rows or last_column >= max_columns or cell_count > max_cells:
            return {"fault": "size"}
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for row in rows:
            row[:] = map(cell_text, row)  # In place, to save memory.
        if not ods_content:
            fill_merged_cells(rows, sheet)
        sheets.append((metadata.name, rows))
    return {"sheets": sheets}


def cap_memory() -> None:
    if sys.platform != "win32":  # Windows has no such limit.
        import resource

        with suppress(ValueError, OSError):  # A lower limit may be in force.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def main() -> None:
    cap_memory()
    max_rows, max_columns, max_cells = map(int, sys.argv[1:])
    try:
        output = read_workbook(sys.stdin.buffer.read(), max_rows, max_columns, max_cells)
    except PasswordError:
        output = {"fault": "password"}
    printed = json.dumps(output, ensure_ascii=False)
    del output  # Frees the cells before the text is copied into bytes.
    sys.stdout.buffer.write(printed.encode())


if __name__ == "__main__":
    main()
