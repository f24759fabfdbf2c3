"""For each code in a draughts result or entry: the article behind it, and what to tell the player."""

from rating_engine.rulebook import gettext_noop

ARTICLES = {
    "fmjd": "D1, 2",
    "unregistered": "D2, 7",
    "zero-scorer": "D3, 6(3)",
    "quota": "D4, 6(5)–6(7)",
    "swiss": "D5, 5(2)3",
    "round-robin": "D5, 5(2)4",
    "change": "D5, 5(2)1",
    "first-30": "D5, 5(2)2",
    "after-30": "D5, 5(2)2",
    "high": "D5, 5(2)2",
    "was-high": "D5, 5(2)2",
    "unrated-opponent": "D5, 6(8)",
    "champion": "D6, 5(2)7",
    "first-swiss": "D7, 5(3)",
    "first-round-robin": "D7, 5(3)",
    "few-rated-opponents": "D7, 2(5)",
    "founding": "D8, 5(2)6",
    "pooled": "D9, 2(5)",
    "pooled-too-low": "D9, 2(6)",
    "dropped": "D9, 2(5)",
    "rounding": "G5, 5(2)5",
    "floor": "D10, 2(3)",
    "idle": "D10, 2(1)–2(2)",
    "inactive": "D10, 2(2)",
    "reactivated": "D10",
    "two-game-rounds": "D11, 6(2)",
    "forfeit": "G4, 6(12)",
    "not-rated": "D13, 6(11)",
}

REASONS = {
    "fmjd": gettext_noop("The player's FMJD rating is used, as no list here has held them yet."),
    "zero-scorer": gettext_noop(
        "An unrated player who scores nothing is left out, and so are that player's games."
    ),
    "quota": gettext_noop(
        "Too few entrants were rated, so only games between rated players count."
    ),
    "round-robin": gettext_noop(
        "In a complete round robin every game counts; an unrated opponent is valued at their result in this event."
    ),
    "high": gettext_noop("The rating is above 2400 (2200 for women)."),
    "was-high": gettext_noop(
        "The player has had K 10 before, so K is 15 whatever the number of games."
    ),
    "champion": gettext_noop("The champion loses no rating, so the change is 0."),
    "few-rated-opponents": gettext_noop(
        "An unrated player must meet at least 3 different rated opponents."
    ),
    "founding": gettext_noop(
        "In a founding event an unrated opponent counts as 2000 (1800 for women)."
    ),
    "first-swiss": gettext_noop(
        "This result is kept. A first rating takes 9 games within two years."
    ),
    "first-round-robin": gettext_noop(
        "This result is kept. A first rating takes 9 games within two years."
    ),
    "dropped": gettext_noop("Dropped: it ended more than two years before the latest result."),
    "pooled-too-low": gettext_noop(
        "A first rating must be above 2000 (1800 for women). The results are kept, and later ones add to them."
    ),
    "floor": gettext_noop("A rating of 2000 or less (1800 for women) is removed."),
    "idle": gettext_noop(
        "A rating under 2300 (2100 for women) is removed after two years without a game, and any other after four."
    ),
    "inactive": gettext_noop(
        "After two years without a game a player is inactive: the rating stays, without a rank."
    ),
    "two-game-rounds": gettext_noop(
        "Two games in one round are rated as one, won by whoever scored more."
    ),
    "reactivated": gettext_noop("The player has played again, and so is active again."),
}
