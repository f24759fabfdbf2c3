"""The tables on the rules pages, drawn from the figures that the engine uses."""

from django.utils.translation import gettext_lazy as _

from accounts.models import Authority
from common.templatetags.office import signed
from rating_engine.rulebooks import amateur, local
from rating_engine.rulebooks.draughts import limits
from rating_engine.tables import ROW_ENDS, dp, pd
from ratings.explanations.steps import row_label, share
from website.rules.parts import Table

BLOCK = 17  # Rows, so that each printed table stands in three columns.
MEN_AND_WOMEN = (_("Men"), _("Women"))

DRAUGHTS = [
    Table(
        _("Limits"),
        (_("Limit"), *MEN_AND_WOMEN),
        [
            (_("Base, and floor"), *limits.FLOOR),
            (_("May be inactive from"), *limits.MAY_GO_INACTIVE),
            (_("K is 10 above"), *limits.LOW_K_ABOVE),
        ],
    )
]
AMATEUR = [
    Table(
        _("The base"),
        (_("Title grade"), *MEN_AND_WOMEN),
        [
            (title, *(base + bonus for base in amateur.BASE))
            for title, bonus in [(_("None, or a lower grade"), 0), *amateur.TITLE_BONUS.items()]
        ],
    )
]
LOCAL = [
    Table(
        _("Levels of authority"),
        (_("Level"), _("Publishes up to"), _("Standard (Cm)")),
        [
            (Authority.Level(level).label, top, local.STANDARDS[level])
            for level, top in reversed(local.CEILINGS.items())
        ],
    ),
    Table(
        _("The annex of national events"),
        (_("Event"), _("Standard (Cm)")),
        list(local.ANNEX.items()),
    ),
]


def _in_blocks(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> list[Table]:
    return [Table("", header, rows[start : start + BLOCK]) for start in range(0, len(rows), BLOCK)]


TABLE_1 = _in_blocks(
    ("p", "dp", "p", "dp"),
    [(share(p), signed(dp(p)), share(100 - p), signed(dp(100 - p))) for p in range(50, 101)],
)
TABLE_2 = _in_blocks(
    ("D", "H", "L"),
    [
        (row_label(each), share(pd(each)), share(pd(-each)))
        for each in (*ROW_ENDS, ROW_ENDS[-1] + 1)
    ],
)
