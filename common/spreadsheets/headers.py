"""Finding a table in a sheet by the names in its header row, under any titles."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.reading import Sheet

MAX_TITLE_ROWS = 100

_HINT = re.compile(r"\((必填|选填|可选|required|optional|m/f|男/女|是/否|yes/no|[ymd年月日/.-]+)\)")
_SCRIPTS = re.compile(r"([\u3400-\u9fff]+)([a-z]+)|([a-z]+)([\u3400-\u9fff]+)")
_SUMS = {"合计", "总计", "小计", "平均", "total", "totals", "average"}
_FOOTER = re.compile(
    r"(#\s|(合计|总计|共\s*\d+|制表|(备注|注|说明)\s*\d*[:：])|(total|notes?|source)\s*(:|$))",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def header_key(cell: str) -> str:
    """A name without its case, width, accents, spaces, punctuation or a hint such as (必填)."""
    plain = unicodedata.normalize("NFKD", cell[:100]).casefold()
    return re.sub(r"[\W_]", "", _HINT.sub("", plain)) or plain.strip()


class Aliases:
    """What each field may be called. A field's own name is always one of them."""

    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        self.fields = {
            header_key(name): field for field, others in names.items() for name in (field, *others)
        }

    def field(self, cell: str) -> str | None:
        """The field that a cell names, in one language or in both (`姓名 Name`)."""
        key = header_key(cell)
        if key in self.fields:
            return self.fields[key]
        both = _SCRIPTS.fullmatch(key)
        fields = {self.fields.get(part) for part in both.groups() if part} if both else set()
        return fields.pop() if len(fields) == 1 else None


class Table(NamedTuple):
    sheet: Sheet
    header: int  # An index into the sheet's rows, as are the rows of `records` and `where`.
    columns: dict[str, int]

    @property
    def unknown_headers(self) -> list[str]:
        known = set(self.columns.values())
        return [
            cell
            for column, cell in enumerate(self.sheet.rows[self.header])
            if cell and column not in known
        ]

    def where(self, row: int, field: str | None = None) -> Text:
        return self.sheet.where(row, self.columns.get(field or ""))

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row with a cell for every known column, leaving out empty rows, repeated headers and footers."""
        rows, columns = self.sheet.rows, self.columns.items()
        header, width = rows[self.header], max(self.columns.values()) + 1
        for index in range(self.header + 1, len(rows)):
            row = rows[index]
            filled = len(row) - row.count("")
            first = next(filter(None, row), "")
            if (
                not filled
                or row == header
                or first.casefold() in _SUMS
                or (filled <= 2 and _FOOTER.match(first))
            ):
                continue
            if len(row) < width:
                row = row + [""] * (width - len(row))
            yield index, {field: row[column] for field, column in columns}


def find_table(sheet: Sheet, aliases: Aliases, required: Collection[str]) -> Table | None:
    """The table under the first row that names every required field."""
    for index, row in enumerate(sheet.rows[:MAX_TITLE_ROWS]):
        fields = [aliases.field(cell) for cell in row]
        if all(field in fields for field in required):
            table = Table(
                sheet, index, {field: column for column, field in enumerate(fields) if field}
            )
            if faults := [*_doubled_columns(table, fields), *_overlong_rows(table)]:
                raise Refusal(text("The table's columns are unclear."), faults[:50])
            return table
    return None


def _doubled_columns(table: Table, fields: list[str | None]) -> Iterator[Finding]:
    header = table.sheet.rows[table.header]
    for column, field in enumerate(fields):
        if field and table.columns[field] != column:
            message = text(
                "The columns “%(first)s” and “%(second)s” mean the same. Remove or rename one.",
                first=header[column],
                second=header[table.columns[field]],
            )
            yield Finding(
                "error", "doubled-column", message, table.sheet.where(table.header, column)
            )


def _overlong_rows(table: Table) -> Iterator[Finding]:
    """In a text file, a separator inside an unquoted cell shifts every cell after it."""
    rows = table.sheet.rows
    width = len(rows[table.header])
    for index in range(table.header + 1, len(rows)):
        if len(rows[index]) > width:
            message = text(
                "This row has more cells than the header. Quote any cell that holds the separator."
            )
            yield Finding("error", "overlong-row", message, table.sheet.where(index))
