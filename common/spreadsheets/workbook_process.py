"""Reads a workbook from standard input and prints its cells as JSON. `tables` runs this as a process of its own.

The workbook library lays a sheet out in full, so one far-away cell or one damaged length can ask for gigabytes, and a
failed allocation ends the process. Here that costs only this process, whose memory is capped.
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


def read(data: bytes, max_rows: int, max_columns: int, max_cells: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, cells = [], 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        if sheet.end is None:
            continue
        height, width = sheet.end[0] + 1, sheet.end[1] + 1
        cells += height * width
        if height > max_rows or width > max_columns or cells > max_cells:
            return {"fault": "size"}
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for row in rows:
            row[:] = map(cell_text, row)
        sheets.append((about.name, rows))
    return {"sheets": sheets}


def cap_memory() -> None:
    with suppress(
        ImportError, ValueError, OSError
    ):  # Windows has no such limit, and a lower one may be in force.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def main() -> None:
    cap_memory()
    try:
        answer = json.dumps(
            read(sys.stdin.buffer.read(), *map(int, sys.argv[1:])), ensure_ascii=False
        ).encode()
    except PasswordError:
        answer = b'{"fault": "password"}'
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    main()
