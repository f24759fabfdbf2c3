"""The article and the sentence for each code in a draughts result or entry."""

from rating_engine.wording import Clause
from rating_engine.wording import gettext_noop as _

RESULT_IS_KEPT = _(
    "This result is kept. A first rating takes %(first_games)s games within %(first_years)s years."
)

CLAUSES = {
    "fmjd": Clause(
        "D1", "2", _("The player's FMJD rating is used, as no list here has held them yet.")
    ),
    "unregistered": Clause(
        "D2",
        "7",
        _(
            "A guest, or a player not registered on the first day, counts for the opponents but "
            "keeps nothing."
        ),
    ),
    "zero-scorer": Clause(
        "D3",
        "6(3)",
        _("An unrated player who scores nothing is left out, and so are that player's games."),
    ),
    "quota": Clause(
        "D4",
        "6(5)–6(7)",
        _("Too few entrants were rated, so only games between rated players count."),
    ),
    "swiss": Clause("D5", "5(2)3"),
    "round-robin": Clause(
        "D5",
        "5(2)4",
        _(
            "In a complete round robin every game counts; an unrated opponent is valued at their "
            "result in this event."
        ),
    ),
    "change": Clause("D5", "5(2)1"),
    "first-30": Clause("D5", "5(2)2"),
    "new-at-start": Clause("D5", "5(2)2"),
    "after-30": Clause("D5", "5(2)2"),
    "high": Clause(
        "D5",
        "5(2)2",
        _("The rating is above %(high_above_men)s (%(high_above_women)s for women)."),
    ),
    "was-high": Clause(
        "D5",
        "5(2)2",
        _("The player has had K %(k_high)s before, so K is %(k)s whatever the number of games."),
    ),
    "unrated-opponent": Clause("D5", "6(8)"),
    "champion": Clause("D6", "5(2)7", _("The champion loses no rating, so the change is 0.")),
    "first-swiss": Clause("D7", "5(3)", RESULT_IS_KEPT),
    "first-round-robin": Clause("D7", "5(3)", RESULT_IS_KEPT),
    "few-rated-opponents": Clause(
        "D7",
        "2(5)",
        _("An unrated player must meet at least %(first_opponents)s different rated opponents."),
    ),
    "founding": Clause(
        "D8",
        "5(2)6",
        _(
            "In a founding event an unrated opponent counts as %(base_men)s (%(base_women)s for "
            "women)."
        ),
    ),
    "pooled": Clause("D9", "2(5)"),
    "pooled-too-low": Clause(
        "D9",
        "2(6)",
        _(
            "A first rating must be above %(floor_men)s (%(floor_women)s for women). The results "
            "are kept, and later ones add to them."
        ),
    ),
    "dropped": Clause(
        "D9",
        "2(5)",
        _("Dropped: it ended more than %(first_years)s years before the latest result."),
    ),
    "rounding": Clause("G5", "5(2)5"),
    "floor": Clause(
        "D10",
        "2(3)",
        _("A rating of %(floor_men)s or less (%(floor_women)s for women) is removed."),
    ),
    "idle": Clause(
        "D10",
        "2(1)–2(2)",
        _(
            "A rating under %(inactive_from_men)s (%(inactive_from_women)s for women) is removed "
            "after %(idle_years)s years without a game. No rating is kept beyond %(removal_years)s."
        ),
    ),
    "inactive": Clause(
        "D10",
        "2(2)",
        _(
            "After %(idle_years)s years without a game a player is inactive: the rating stays, "
            "without a rank."
        ),
    ),
    "reactivated": Clause("D10", "", _("The player has played again, and so is active again.")),
    "two-game-rounds": Clause(
        "D11", "6(2)", _("Two games in one round are rated as one, won by whoever scored more.")
    ),
    "forfeit": Clause("G4", "6(12)"),
    "not-rated": Clause("D13", "6(11)"),
}
