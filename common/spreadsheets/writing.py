"""Writing CSV and xlsx files in which text stays text, and which `reading` reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain
from types import NoneType
from typing import IO, Any, BinaryIO, NamedTuple, cast

from common.batches import in_batches
from common.spreadsheets.cells import one_line

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# A number is written as a number, a date as a date, None as an empty cell, and the rest as text.
SheetRow = Sequence[object]

DEFAULT_WIDTH = 14
ROWS_TO_A_CHUNK = 1000

_NUMBER = int | Decimal | float
_NOT_TEXT = (int, NoneType, date, Decimal, float)
_FORMULA = re.compile(r"\s*'*[-=+@＝＋－＠]")
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\']")
_LONGEST_SHEET_NAME = 31
_A4_PAPER = 9
_GREY = "#E8EDF2"


def csv_chunks(rows: Iterable[SheetRow], bom: bool = True) -> Iterator[str]:
    """Yields a CSV file piece by piece. Excel needs the byte order mark to show Chinese."""
    if bom:
        yield "\ufeff"
    for batch in in_batches(rows, ROWS_TO_A_CHUNK):
        chunk = io.StringIO()
        csv.writer(chunk).writerows(map(_csv_row, batch))
        yield chunk.getvalue()


def csv_bytes(rows: Iterable[SheetRow]) -> bytes:
    return "".join(csv_chunks(rows)).encode()


def _csv_row(row: SheetRow) -> SheetRow:
    return [value if isinstance(value, _NOT_TEXT) else _csv_text(value) for value in row]


def _csv_text(value: object) -> str:
    """Puts an apostrophe before text that a spreadsheet would take for a formula."""
    cell = str(value)
    return f"'{cell.lstrip()}" if _FORMULA.match(cell) else cell


class OutputSheet(NamedTuple):
    """One sheet to write: lines of title, a header that stays in view, and the rows."""

    name: str
    header: SheetRow
    rows: Iterable[SheetRow]
    titles: Sequence[object] = ()
    # In characters. Any further columns have the default width.
    widths: Sequence[int] = ()
    # What is typed into these columns later stays text too, leading zeros included.
    text_columns: Sequence[int] = ()
    # A drop-down list for each range of cells, such as `C2:C999`.
    choices: Mapping[str, Sequence[str]] = {}


def write_xlsx(target: IO[bytes], sheets: Iterable[OutputSheet]) -> None:
    """Writes a workbook. Memory stays flat however many rows there are."""
    import xlsxwriter  # Here, so that it does not slow the start of every command.

    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(target, options) as workbook:
        for sheet in sheets:
            worksheet = workbook.add_worksheet(_sheet_name(sheet.name))
            _lay_out(workbook, worksheet, sheet)
            _fill(workbook, worksheet, sheet)


def write_long_xlsx(target: IO[bytes], sheet: OutputSheet) -> None:
    """Writes a plain table, eight times as fast as `write_xlsx`.

    Its headings must all differ, and its cells be text, whole numbers or None. It has no titles
    or choices.
    """
    from rustpy_xlsxwriter import Format, write_worksheet

    header = [str(heading) for heading in sheet.header]
    if len(set(header)) < len(header):
        raise ValueError(f"Two columns have one heading: {header}")
    as_text = Format().set_num_format("@")
    rows = iter(sheet.rows)
    # The library takes the header from the first row, so an empty table needs a blank one.
    first = next(rows, [None] * len(header))
    write_worksheet(
        (dict(zip(header, row, strict=True)) for row in chain([first], rows)),
        cast(BinaryIO, target),
        sheet_name=_sheet_name(sheet.name),
        freeze_row=1,
        column_width=DEFAULT_WIDTH,
        column_widths=list(sheet.widths),
        column_formats={header[column]: as_text for column in sheet.text_columns},
        header_format=Format().set_bold().set_background_color(_GREY).set_border_bottom("thin"),
        page_setup={"paper_size": _A4_PAPER, "repeat_rows": 0, "fit_to_pages": (1, 0)},
    )


def write_sheet(target: IO[bytes], sheet: OutputSheet, extension: str) -> None:
    """Writes one sheet as `csv` or as `xlsx`."""
    if extension == "csv":
        target.writelines(chunk.encode() for chunk in csv_chunks(chain([sheet.header], sheet.rows)))
    else:
        write_xlsx(target, [sheet])


def xlsx_bytes(sheets: Iterable[OutputSheet]) -> bytes:
    target = io.BytesIO()
    write_xlsx(target, sheets)
    return target.getvalue()


def _sheet_name(wanted: str) -> str | None:
    """Returns a name that Excel accepts, or None to have the default one."""
    name = _NOT_IN_SHEET_NAMES.sub(" ", one_line(str(wanted)))
    return name[:_LONGEST_SHEET_NAME].strip() or None


def _lay_out(workbook: Any, worksheet: Any, sheet: OutputSheet) -> None:
    as_text = workbook.add_format({"num_format": "@"})
    for column in range(len(sheet.header)):
        width = sheet.widths[column] if column < len(sheet.widths) else DEFAULT_WIDTH
        style = as_text if column in sheet.text_columns else None
        worksheet.set_column(column, column, width, style)
    for cells, choices in sheet.choices.items():
        drop_down = {"validate": "list", "source": list(choices), "error_type": "warning"}
        worksheet.data_validation(cells, drop_down)

    header_line = len(sheet.titles)
    worksheet.freeze_panes(header_line + 1, 0)
    worksheet.repeat_rows(header_line)
    worksheet.set_paper(_A4_PAPER)
    worksheet.fit_to_pages(width=1, height=0)


def _fill(workbook: Any, worksheet: Any, sheet: OutputSheet) -> None:
    title_style = workbook.add_format({"bold": True, "font_size": 14})
    for line, title in enumerate(sheet.titles):
        _write_row(worksheet, line, [title], title_style if line == 0 else None)

    header_line = len(sheet.titles)
    header_style = workbook.add_format({"bold": True, "bg_color": _GREY, "bottom": 1})
    _write_row(worksheet, header_line, sheet.header, header_style)

    for line, row in enumerate(sheet.rows, header_line + 1):
        _write_row(worksheet, line, row)


def _write_row(worksheet: Any, line: int, row: SheetRow, style: object = None) -> None:
    for column, value in enumerate(row):
        if isinstance(value, _NUMBER):
            worksheet.write_number(line, column, value, style)
        elif isinstance(value, date):
            worksheet.write_datetime(line, column, value, style)
        elif value is not None and value != "":
            cell = str(value)
            if cell.startswith("<r>") and cell.endswith("</r>"):
                cell += " "  # The library would otherwise write it as raw XML.
            worksheet.write_string(line, column, cell, style)


def file_name(stem: object, extension: str) -> str:
    """Returns a download's name that is harmless in a header and on any disk. Chinese is kept."""
    safe = re.sub(r"[^\w·()-]+", "_", str(stem))
    short = safe[:70].strip("_-") or "file"
    return f"{short}.{extension}"
