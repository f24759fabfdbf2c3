"""The size of the largest table that the office reads."""

from common.findings import Text, text

MAX_ROWS = 300_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000


def table_too_large() -> Text:
    return text(
        "The table is past the limit of %(rows)s rows, %(columns)s columns or %(cells)s cells. "
        "If it looks small, a stray cell lies far from it: copy the table alone into a new "
        "workbook.",
        rows=MAX_ROWS,
        columns=MAX_COLUMNS,
        cells=MAX_CELLS,
    )
