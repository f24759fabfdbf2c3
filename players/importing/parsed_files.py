"""The part of an import that needs no lock: reading the cells, and working out search keys."""

from typing import Any, NamedTuple

from players.facts import cells
from players.importing.columns import LABELS, FoundTables
from players.importing.resource import PlayerResource
from players.importing.widgets import CellWidget
from players.models import Player
from players.search.index import PackedKeys, pack_name_keys

CellValues = dict[str, Any]  # The value, or the `Refusal`, of each different cell of a column.


class ParsedFile(NamedTuple):
    source: FoundTables
    row_count: int
    # For every column that any sheet has. Regions stay text, since one may add an authority.
    values: dict[str, CellValues]
    name_keys: PackedKeys  # Of those who seem to be new. Any others are worked out later.


def parse_file(source: FoundTables, id_prefix: str = "") -> ParsedFile:
    """Reads a file's cells. Call it before the transaction, which on SQLite stops other writers."""
    present = {column for table in source.tables for column in table.columns}
    found: dict[str, CellValues] = {column: {} for column in LABELS if column in present}
    row_count = 0
    for row in source.records():
        row_count += 1
        for column, different_cells in found.items():
            different_cells[row.cells.get(column, "")] = None

    widgets = {column: field.widget for column, field in PlayerResource.fields.items()}
    if id_prefix:
        widgets["id"] = CellWidget(
            lambda cell: cells.parse_number(id_prefix + cells.parse_number(cell))
        )
    for column in found:
        found[column] = widgets[column].clean_column(found[column])
    return ParsedFile(source, row_count, found, pack_name_keys(_new_names(source, found)))


def numbers_in(values: dict[str, CellValues]) -> list[str]:
    """Returns the numbers that could be read."""
    return [value for value in values.get("id", {}).values() if isinstance(value, str)]


def _new_names(source: FoundTables, values: dict[str, CellValues]) -> list[str]:
    """Returns the names of the rows whose number is not in the register."""
    names = values.get("name", {})
    registered = Player.objects.filter(number__among=numbers_in(values))
    known = set(registered.values_list("number", flat=True))
    if known and names:
        cells_of_rows = (row.cells for row in source.records())
        new_rows = (row for row in cells_of_rows if values["id"][row.get("id", "")] not in known)
        new_names = [names[row.get("name", "")] for row in new_rows]
    else:
        new_names = list(names.values())
    return [name for name in new_names if isinstance(name, str)]
