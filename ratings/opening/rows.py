"""Parses a table's cells row by row, noting each error with the cell that it is in."""

from collections.abc import Iterator, Mapping
from typing import Any

from common.findings import Finding, Refusal, Text
from common.spreadsheets.headers import Table
from players.importing.columns import FoundTables
from players.importing.widgets import CellWidget


class ParsedRow:
    """One row's values, by column. A value is None if its cell is blank or could not be read."""

    def __init__(self, table: Table, row_number: int, findings: list[Finding]) -> None:
        self.table = table
        self.row_number = row_number
        self.findings = findings
        self.values: dict[str, Any] = {}
        self.has_errors = False

    def __getitem__(self, column: str) -> Any:
        return self.values.get(column)

    def add_error(self, column: str, message: Text) -> None:
        self.has_errors = True
        place = self.table.where(self.row_number, column)
        self.findings.append(Finding("error", "opening", message, place))


def parse_rows(
    source: FoundTables, widgets: Mapping[str, CellWidget], findings: list[Finding]
) -> Iterator[ParsedRow]:
    """Yields every row, and adds to `findings` an error for each cell that cannot be read."""
    records = list(source.records())
    # A column is parsed as a whole, since one date may show how to read the others.
    parsed_columns = {}
    for column, widget in widgets.items():
        column_cells = [cells.get(column, "") for _table, _row_number, cells in records]
        parsed_columns[column] = widget.clean_column(column_cells)

    for table, row_number, cells in records:
        row = ParsedRow(table, row_number, findings)
        for column, value_by_cell in parsed_columns.items():
            value = value_by_cell[cells.get(column, "")]
            if isinstance(value, Refusal):
                row.add_error(column, value.message)
            else:
                row.values[column] = value
        yield row
