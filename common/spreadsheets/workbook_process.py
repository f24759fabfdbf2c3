"""Reads a workbook from standard input and prints its cells as JSON.

`reading` runs this as a process of its own. The workbook library lays a sheet out in full, so one
far-away cell or one damaged length can ask for gigabytes, and a failed allocation ends the
process. Here that costs only this process, whose memory is capped.
"""

import io
import json
import sys
from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import Any

from python_calamine import (
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY = 700 * 2**20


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


def read_workbook(data: bytes, max_rows: int, max_columns: int, max_cells: int) -> dict[str, Any]:
    """Returns the name and rows of each visible sheet, or the fault that stopped the reading."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    cell_count = 0
    for metadata in book.sheets_metadata:
        if metadata.typ != SheetTypeEnum.WorkSheet or metadata.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(metadata.name, load_merged_cells=False)
        if sheet.end is None:
            continue
        last_row, last_column = sheet.end
        cell_count += (last_row + 1) * (last_column + 1)
        if last_row >= max_rows or last_column >= max_columns or cell_count > max_cells:
            return {"fault": "size"}
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for row in rows:
            row[:] = map(cell_text, row)  # In place, to save memory.
        sheets.append((metadata.name, rows))
    return {"sheets": sheets}


def cap_memory() -> None:
    # Windows has no such limit, and elsewhere a lower one may be in force.
    with suppress(ImportError, ValueError, OSError):
        import resource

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
