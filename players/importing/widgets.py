"""How django-import-export reads and writes each cell of the register."""

from collections.abc import Callable, Collection
from typing import Any

from import_export.widgets import Widget

from common.findings import Refusal
from common.spreadsheets.cells import DateOrder, find_date_order, is_blank, parse_birth


class CellWidget(Widget):
    """Reads a cell with `parse` and writes it with `write`. A blank cell is read as None."""

    def __init__(
        self, parse: Callable[..., Any] = str, write: Callable[[Any], Any] = lambda value: value
    ) -> None:
        super().__init__()
        self.parse = parse
        self.write = write

    def clean(self, value: str, row: object = None, **kwargs: Any) -> Any:
        return None if is_blank(value) else self.parse(value, **kwargs)

    def clean_column(self, cells: Collection[str], **kwargs: Any) -> dict[str, Any]:
        """Returns each different cell's value, or its `Refusal`.

        Most columns repeat a few cells thousands of times, so each is read only once.
        """
        values: dict[str, Any] = {}
        for cell in dict.fromkeys(cells):
            try:
                values[cell] = self.clean(cell, **kwargs)
            except Refusal as refusal:
                values[cell] = refusal.with_traceback(None)
        return values

    def render(self, value: Any, obj: object = None, **kwargs: Any) -> Any:
        return self.write(value)


class DateCellWidget(CellWidget):
    """Reads dates. The column's other dates may show how to read 03/04/2025."""

    def clean_column(self, cells: Collection[str], **kwargs: Any) -> dict[str, Any]:
        return super().clean_column(cells, order=find_date_order(cells))


def _parse_birth_if_known(cell: str, order: DateOrder | None) -> str | None:
    """FIDE's lists and pairing programs write an unknown birth as 0, 0000 or 0000/00/00."""
    return parse_birth(cell, order) if cell.strip("0-/. ") else None


BIRTH_WIDGET = DateCellWidget(_parse_birth_if_known)
