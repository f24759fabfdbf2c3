"""The part of an import that needs no lock: reading the cells, and working out search keys."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from common.batches import Spool, in_batches
from players.facts import cells
from players.importing.columns import LABELS, FoundTables, TableRow
from players.importing.resource import PlayerResource
from players.importing.widgets import CellWidget
from players.models import Player
from players.search.index import PreparedKeys

ROWS_AT_ONCE = 200


class CellValues(dict[str, Any]):
    """The value, or the `Refusal`, of each different cell of a column.

    A cell that is left out is its own value.
    """

    def __missing__(self, cell: str) -> str:
        return cell


class ParsedFile(NamedTuple):
    source: FoundTables
    row_count: int
    # For every column that any sheet has. Regions stay text, since one may add an authority.
    values: dict[str, CellValues]
    numbers: Sequence[str]  # Each row's, or nothing if it has none that can be read.
    search_keys: PreparedKeys  # Of those who seem to be new. Any others are worked out later.


class _UniqueColumn:
    """A column of text in which few cells repeat, and most are read just as they are typed."""

    def __init__(self, widget: CellWidget) -> None:
        self.widget = widget
        self.values = CellValues()
        self.by_row: Spool[str] = Spool()  # Empty for a cell that is blank or refused.

    def read(self, next_cells: list[str]) -> None:
        cleaned = self.widget.clean_column(next_cells)
        self.values.update({cell: value for cell, value in cleaned.items() if value != cell})
        in_order = [cleaned[cell] for cell in next_cells]
        self.by_row.extend([value if isinstance(value, str) else "" for value in in_order])


def parse_file(source: FoundTables, id_prefix: str = "") -> ParsedFile:
    """Reads a file's cells. Call it before the transaction, which on SQLite stops other writers."""
    widgets = {column: field.widget for column, field in PlayerResource.fields.items()}
    if id_prefix:
        widgets["id"] = CellWidget(
            lambda cell: cells.parse_number(id_prefix + cells.parse_number(cell))
        )
    # An opening list has other columns too.
    present = LABELS.keys() & {column for table in source.tables for column in table.columns}
    numbers = _UniqueColumn(widgets["id"])
    names = _UniqueColumn(widgets["name"])
    others: dict[str, dict[str, None]] = {column: {} for column in present - {"id", "name"}}
    for rows in in_batches(source.records(), ROWS_AT_ONCE):
        numbers.read(_cells_in(rows, "id"))
        names.read(_cells_in(rows, "name"))
        for column, different_cells in others.items():
            different_cells.update(dict.fromkeys(_cells_in(rows, column)))

    found = {"id": numbers.values, "name": names.values}
    # These are read whole, since one date may show how to read the rest.
    for column, different_cells in others.items():
        found[column] = CellValues(widgets[column].clean_column(different_cells))
    return ParsedFile(
        source,
        row_count=len(numbers.by_row),
        values={column: found[column] for column in LABELS if column in present},
        numbers=numbers.by_row,
        search_keys=PreparedKeys(_new_names(names.by_row, numbers.by_row)),
    )


def _cells_in(rows: list[TableRow], column: str) -> list[str]:
    return [row.cells.get(column, "") for row in rows]


def _new_names(names: Sequence[str], numbers: Sequence[str]) -> Spool[str]:
    """Returns each row's name, or nothing in its place if its number is in the register."""
    registered = Player.objects.filter(number__among=numbers)
    known = set(registered.values_list("number", flat=True))
    rows = zip(names, numbers, strict=True)
    return Spool("" if number in known else name for name, number in rows)
