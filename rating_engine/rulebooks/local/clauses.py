"""The article and the sentence for each code in a local result or entry."""

from rating_engine.wording import Clause
from rating_engine.wording import gettext_noop as _

CLAUSES = {
    "national": Clause(
        "L1",
        "6",
        _(
            "A national rating above %(ceiling_province)s counts for the opponents, and is not "
            "changed here."
        ),
    ),
    "first": Clause(
        "L1", "8", _("This is the player's first rating, which serves until the next list.")
    ),
    "first-standard": Clause(
        "L2", "7(5)", _("A first rating serves from the next event on, and goes on the next list.")
    ),
    "short-event": Clause(
        "L2", "7(2)", _("An event of under %(first_rounds)s rounds gives no first ratings.")
    ),
    "fast-event": Clause(
        "L2",
        "7(3)",
        _(
            "A first rating needs %(first_minutes)s minutes a side, counting each second of "
            "increment as a minute."
        ),
    ),
    "few-games": Clause("L2", "", _("A first rating needs at least %(first_games)s played games.")),
    "no-points": Clause("L2", "", _("A player who scores nothing gets no first rating.")),
    "too-low": Clause(
        "L2", "", _("The result is under %(first_lowest)s, the lowest first rating.")
    ),
    "no-standard": Clause(
        "L2", "7(7)", _("The event has no standard (Cm) yet, so it gives no first ratings.")
    ),
    "swiss": Clause("L3", "8"),
    "capped": Clause("L3", "8"),
    "first-30": Clause("L3", "8"),
    "new-at-start": Clause("L3", "8"),
    "after-30": Clause("L3", "8"),
    "unrated-opponent": Clause("L3"),
    "change": Clause("L3", "8"),
    "rounding": Clause("G5", "9"),
    "referred": Clause(
        "L4",
        "",
        _(
            "A local rating stops at %(ceiling_province)s, and the player is referred to the "
            "national office."
        ),
    ),
    "minimum": Clause("L4", "", _("A rating never falls below %(lowest_rating)s.")),
}
