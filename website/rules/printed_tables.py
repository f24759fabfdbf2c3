"""Tables 1 and 2 for the rules pages, drawn from the figures that the engine uses."""

from common.templatetags.office import signed
from rating_engine.tables import ROW_ENDS, dp, pd, row_label
from rating_engine.wording import FigureTable
from ratings.explanations.figures import share

BLOCK = 17  # Rows, so that each printed table stands in three columns.


def _in_blocks(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> list[FigureTable]:
    starts = range(0, len(rows), BLOCK)
    return [FigureTable("", header, rows[start : start + BLOCK]) for start in starts]


TABLE_1 = _in_blocks(
    ("p", "dp", "p", "dp"),
    [(share(p), signed(dp(p)), share(100 - p), signed(dp(100 - p))) for p in range(50, 101)],
)
TABLE_2 = _in_blocks(
    ("D", "H", "L"),
    [
        (row_label(difference), share(pd(difference)), share(pd(-difference)))
        for difference in (*ROW_ENDS, ROW_ENDS[-1] + 1)
    ],
)
