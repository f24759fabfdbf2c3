"""What the page for mapping a table's columns shows, and the error that leads to it."""

from typing import NamedTuple

UNKNOWN_HEADERS = "unknown-headers"
SAMPLE_ROWS = 5


class ColumnPreview(NamedTuple):
    """The top of a table. The header, each row and the roles have an item for each column."""

    header: list[str]
    rows: list[list[str]]
    roles: list[str]  # A first guess.


def preview_of_rows(header: list[str], rows: list[list[str]], roles: list[str]) -> ColumnPreview:
    padded_rows = [row + [""] * (len(header) - len(row)) for row in rows]
    return ColumnPreview(header=header, rows=padded_rows, roles=roles)
