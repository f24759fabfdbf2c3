"""Finds a table in a sheet by the names in its header row, under any titles."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.reading import Sheet

MAX_TITLE_ROWS = 100
MAX_FAULTS_SHOWN = 50

_HINT = re.compile(r"\((必填|选填|可选|required|optional|m/f|男/女|是/否|yes/no|[ymd年月日/.-]+)\)")
_BILINGUAL = re.compile(r"([\u3400-\u9fff]+)([a-z]+)|([a-z]+)([\u3400-\u9fff]+)")
_TOTAL_LABELS = {"合计", "总计", "小计", "平均", "total", "totals", "average"}
_FOOTER = re.compile(
    r"(#\s|(合计|总计|共\s*\d+|制表|(备注|注|说明)\s*\d*[:：])|(total|notes?|source)\s*(:|$))",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def header_key(cell: str) -> str:
    """Returns a name without case, width, accents, spaces, punctuation or a hint like (必填)."""
    plain = unicodedata.normalize("NFKD", cell[:100]).casefold()
    without_hint = _HINT.sub("", plain)
    return re.sub(r"[\W_]", "", without_hint) or plain.strip()


class Aliases:
    """What each field may be called. A field's own name is always one of them.

    Two columns for one field are an error, but for a field in `first_only` the first is read.
    """

    def __init__(
        self, names: Mapping[str, Iterable[str]], first_only: Collection[str] = ()
    ) -> None:
        self.first_only = first_only
        self.fields: dict[str, str] = {}
        for field, aliases in names.items():
            for name in (field, *aliases):
                self.fields[header_key(name)] = field

    def field(self, cell: str) -> str | None:
        """Returns the field that a cell names, in one language or in both (`姓名 Name`)."""
        key = header_key(cell)
        if key in self.fields:
            return self.fields[key]
        bilingual = _BILINGUAL.fullmatch(key)
        if not bilingual:
            return None
        fields = {self.fields.get(name) for name in bilingual.groups() if name}
        return fields.pop() if len(fields) == 1 else None


class Table(NamedTuple):
    """The rows of a sheet under a header. Rows are given as indexes into the sheet's."""

    sheet: Sheet
    header: int
    columns: dict[str, int]  # By field.

    @property
    def unknown_headers(self) -> list[str]:
        known = set(self.columns.values())
        header = self.sheet.rows[self.header]
        return [cell for column, cell in enumerate(header) if cell and column not in known]

    def where(self, row: int, field: str | None = None) -> Text:
        """Names a row, or the cell in it that holds a field."""
        return self.sheet.where(row, self.columns.get(field or ""))

    def rows_under_header(self) -> Iterator[tuple[int, list[str]]]:
        """Yields each row after its index."""
        return islice(enumerate(self.sheet.rows), self.header + 1, None)

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Yields each row's index, and its cells by field.

        Empty rows, repeated headers and footers are left out.
        """
        headers = self.sheet.rows[max(self.header - 1, 0) : self.header + 1]
        width = max(self.columns.values()) + 1
        for index, row in self.rows_under_header():
            if row in headers or _is_empty_or_footer(row):
                continue
            if len(row) < width:
                row = row + [""] * (width - len(row))
            yield index, {field: row[column] for field, column in self.columns.items()}


def _is_empty_or_footer(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    if not filled or filled[0].casefold() in _TOTAL_LABELS:
        return True
    return len(filled) <= 2 and bool(_FOOTER.match(filled[0]))


def find_table(sheet: Sheet, aliases: Aliases, required: Collection[str]) -> Table | None:
    """Returns the table under the first row that names every required field."""
    for index, row in enumerate(sheet.rows[:MAX_TITLE_ROWS]):
        fields = [aliases.field(cell) for cell in row]
        if not all(field in fields for field in required):
            continue
        below = sheet.rows[index + 1] if index + 1 < len(sheet.rows) else []
        fields_below = [aliases.field(cell) for cell in below]
        header = index
        if all(field in fields_below for field in required):  # Merged down over two rows.
            header += 1
            fields = [lower or upper for lower, upper in zip_longest(fields_below, fields)]
        fields = [
            None if field in aliases.first_only and field in fields[:column] else field
            for column, field in enumerate(fields)
        ]
        columns = {field: column for column, field in enumerate(fields) if field}
        table = Table(sheet=sheet, header=header, columns=columns)
        faults = [*_check_doubled_columns(table, fields), *_check_overlong_rows(table)]
        if faults:
            raise Refusal(text("The table's columns are unclear."), faults[:MAX_FAULTS_SHOWN])
        return table
    return None


def _check_doubled_columns(table: Table, fields: list[str | None]) -> Iterator[Finding]:
    header = table.sheet.rows[table.header] + [""] * len(fields)
    for column, field in enumerate(fields):
        if field and table.columns[field] != column:
            message = text(
                "The columns “%(first)s” and “%(second)s” mean the same. Remove or rename one.",
                first=header[column],
                second=header[table.columns[field]],
            )
            where = table.sheet.where(table.header, column)
            yield Finding("error", "doubled-column", message, where)


def _check_overlong_rows(table: Table) -> Iterator[Finding]:
    """Finds rows wider than the header: an unquoted separator shifts every cell after it."""
    width = len(table.sheet.rows[table.header])
    for index, row in table.rows_under_header():
        if len(row) > width:
            message = text(
                "This row has more cells than the header. Quote any cell that holds the separator."
            )
            yield Finding("error", "overlong-row", message, table.sheet.where(index))
