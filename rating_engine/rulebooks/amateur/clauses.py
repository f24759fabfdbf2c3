"""The article and the sentence for each code in an amateur result or entry."""

from rating_engine.wording import Clause
from rating_engine.wording import gettext_noop as _

CLAUSES = {
    "base": Clause(
        "A1",
        "6(5)",
        _(
            "A player not on the list plays at the base: %(base_men)s (women %(base_women)s), "
            "plus %(title_step)s a title grade."
        ),
    ),
    "swiss": Clause("A2", "6(2)"),
    "whole-field": Clause("A2", "6(3)"),
    "fixed": Clause("A2", "6(1)", _("K is the same for everyone.")),
    "change": Clause("A2", "6(1)"),
    "rounding": Clause("G5", "6(4)"),
    "idle": Clause(
        "A3",
        "2",
        _(
            "A rating is removed after %(idle_years)s years without a game. The player starts "
            "again at the base."
        ),
    ),
}
