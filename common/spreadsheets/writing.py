"""Writing CSV and xlsx in which text stays text, and which `tables` reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from common.spreadsheets.cells import one_line

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# A number is written as a number, a date as a date, None as an empty cell, and anything else as text.
Row = Sequence[object]

_FORMULA = re.compile(r"\s*'*[-=+@＝＋－＠]")


def csv_chunks(rows: Iterable[Row], bom: bool = True) -> Iterator[str]:
    """CSV a thousand rows at a time. Excel needs the byte order mark to show Chinese."""
    if bom:
        yield "\ufeff"
    remaining = iter(rows)
    while batch := list(islice(remaining, 1000)):
        chunk = io.StringIO()
        csv.writer(chunk).writerows(map(_csv_cell, row) for row in batch)
        yield chunk.getvalue()


def csv_bytes(rows: Iterable[Row]) -> bytes:
    return "".join(csv_chunks(rows)).encode()


def _csv_cell(value: object) -> object:
    if value is None or isinstance(value, int | Decimal | float | date):
        return value
    cell = str(value)
    return f"'{cell.lstrip()}" if _FORMULA.match(cell) else cell


class OutputSheet(NamedTuple):
    """One sheet to write: lines of title, a header that stays in view, and the rows."""

    name: str
    header: Row
    rows: Iterable[Row]
    titles: Sequence[object] = ()
    widths: Sequence[int] = ()  # In characters; 14 for the rest.
    text_columns: Sequence[
        int
    ] = ()  # What is typed into these later stays text too, leading zeros included.
    choices: Mapping[str, Sequence[str]] = {}  # A drop-down list for each range, such as `C2:C999`.


def write_xlsx(target: IO[bytes], pages: Iterable[OutputSheet]) -> None:
    """Memory stays flat however many rows there are."""
    import xlsxwriter

    with xlsxwriter.Workbook(
        target, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    ) as book:
        for page in pages:
            _write_page(book, page)


def xlsx_bytes(pages: Iterable[OutputSheet]) -> bytes:
    target = io.BytesIO()
    write_xlsx(target, pages)
    return target.getvalue()


def _write_page(book: Any, page: OutputSheet) -> None:
    sheet = book.add_worksheet(
        re.sub(r"[\[\]:*?/\\']", " ", one_line(str(page.name)))[:31].strip() or None
    )
    as_text, top = book.add_format({"num_format": "@"}), len(page.titles)
    for column in range(len(page.header)):
        width = page.widths[column] if column < len(page.widths) else 14
        sheet.set_column(column, column, width, as_text if column in page.text_columns else None)
    for cells, choices in page.choices.items():
        sheet.data_validation(
            cells, {"validate": "list", "source": list(choices), "error_type": "warning"}
        )
    sheet.freeze_panes(top + 1, 0)
    sheet.repeat_rows(top)
    sheet.set_paper(9)  # A4
    sheet.fit_to_pages(1, 0)
    styles = {
        0: book.add_format({"bold": True, "font_size": 14}),
        top: book.add_format({"bold": True, "bg_color": "#E8EDF2", "bottom": 1}),
    }
    for index, row in enumerate(
        chain(([title] for title in page.titles), [page.header], page.rows)
    ):
        for column, value in enumerate(row):
            _write_cell(sheet, index, column, value, styles.get(index))


def _write_cell(sheet: Any, row: int, column: int, value: object, style: object) -> None:
    if isinstance(value, int | Decimal | float):
        sheet.write_number(row, column, value, style)
    elif isinstance(value, date):
        sheet.write_datetime(row, column, value, style)
    elif value is not None and (cell := str(value)):
        if cell.startswith("<r>") and cell.endswith(
            "</r>"
        ):  # The library would write this as raw XML.
            cell += " "
        sheet.write_string(row, column, cell, style)


def file_name(stem: object, extension: str) -> str:
    """A name for a download that is harmless in a header and on any disk. Chinese is kept."""
    safe = re.sub(r"[^\w·()-]+", "_", str(stem))[:70].strip("_-") or "file"
    return f"{safe}.{extension}"
