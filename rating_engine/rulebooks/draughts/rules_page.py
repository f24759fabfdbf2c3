"""The draughts rules, as the public page words them."""

from rating_engine.rulebooks.draughts.parameters import DraughtsParameters
from rating_engine.wording import FigureTable, Rule, Where
from rating_engine.wording import gettext_noop as _

RULES = [
    Rule(
        "D1",
        _("Who is rated in an event"),
        text=[_("Everyone on the list in force is rated, whether active or inactive.")],
        readings=[
            _("The two boards have separate ratings."),
            _(
                "A player whom no list has yet held or removed plays at their FMJD rating for this "
                "board, if it is above the floor. Unless they have a rating here by then, or come "
                "back under G8, they start from it with no games, and one played game puts them on "
                "the next list."
            ),
        ],
    ),
    Rule(
        "D2",
        _("Guests and unregistered players"),
        text=[
            _(
                "Guests, and players whose registration did not cover the first day, are "
                "calculated like anyone else, so their opponents' results stand."
            )
        ],
        readings=[
            _("Nothing is kept for them: no change, no games towards a first rating, no activity."),
            _(
                "A report cannot register anyone. A newcomer who is not a guest is a breach, "
                "which the officer waives by confirming the registration."
            ),
        ],
    ),
    Rule(
        "D3",
        _("Unrated players who score nothing"),
        text=[
            _(
                "An unrated player without a point from played games is left out, together with "
                "those games. So is anyone who then has no game left. Rules D4 to D8 and G12 look "
                "only at those who remain."
            )
        ],
        readings=[
            _("If that leaves another unrated player without a point, the rule is applied again.")
        ],
    ),
    Rule(
        "D4",
        _("How many must be rated"),
        text=[
            _(
                "With under %(quota_players)s players, %(quota_rated)s must be rated. In a "
                "complete round robin, one in %(quota_one_in)s must be. Otherwise only games "
                "between rated players count, as in a Swiss; nobody earns games towards a first "
                "rating, and G9 does not apply."
            )
        ],
        readings=[
            _(
                "A complete round robin is excused both quotas if %(quota_fmjd_men)s of its rated "
                "men, or %(quota_fmjd_women)s of the rated players in an all-women event, have an "
                "FMJD rating for this board."
            ),
            _("A missed quota is a note, not a breach."),
        ],
    ),
    Rule(
        "D5",
        _("A rated player's change"),
        text=[
            _(
                "A win scores 2 and a draw 1. The change is ΔR = K × (W − We). In a Swiss, only "
                "games against rated opponents count."
            ),
            Where(
                "expectation", "average", _("Over N games the expected score is We = 2 × N × Pd.")
            ),
            Where(
                "expectation",
                "game",
                _("The expected score is We = 2 × ΣPd, with a Pd for each game."),
            ),
            _(
                "K is %(k_high)s above %(high_above_men)s (women %(high_above_women)s). Otherwise "
                "it is %(k_new)s for the first %(new_games)s games and %(k)s after. A player who "
                "has once had the high ratings' K does not return to a new player's, unless they "
                "earn a first rating anew."
            ),
        ],
        readings=[
            _(
                "In a complete round robin all games count, and an unrated opponent is valued at "
                "their result (Ru) under D7."
            )
        ],
    ),
    Rule(
        "D6",
        _("The champion"),
        text=[
            Where(
                "champion",
                "protected",
                _(
                    "If the player ranked first would lose points, the change is 0 instead. The "
                    "games still add to the count. An officer may lift the protection, with a "
                    "reason."
                ),
            )
        ],
        readings=[
            Where(
                "champion",
                "unprotected",
                _("The champion is not protected, and can lose rating like anyone else."),
            ),
            Where("champion", "protected", _("Team events have no protected champion.")),
            Where(
                "champion",
                "protected",
                _(
                    "If a report ranks nobody first, the sole highest scorer is the champion, with "
                    "a note. Byes and forfeits count towards that score, and on 64 squares a round "
                    "is one game."
                ),
            ),
            Where(
                "champion",
                "protected",
                _(
                    "A tie at the top that no ranks settle, or a player ranked first without the "
                    "highest score, is a breach if it could change a figure."
                ),
            ),
        ],
    ),
    Rule(
        "D7",
        _("An unrated player's result"),
        text=[
            _(
                "The result counts if the player met at least %(first_opponents)s different rated "
                "opponents. In a Swiss it covers the games against rated opponents, and Rc is "
                "their average. In a complete round robin it covers all games, and Rc is Ra = Rar "
                "− dpa × n/(n+1), rounded: Rar is the rated players' mean rating, dpa their mean "
                "dp, and n the number of players less one."
            ),
            _(
                "With half the points or more, Ru = Rc + %(first_bonus)s × (W − N). With fewer, Ru "
                "= Rc + dp in a Swiss, and Rc + dp × n/(n+1) in a complete round robin. Ru is "
                "rounded."
            ),
        ],
        readings=[
            _(
                "The regulation prints “n or (n+1)”. The office takes this as a miscopy of "
                "n/(n+1), as in the FIDE rule from which it comes."
            )
        ],
    ),
    Rule(
        "D8",
        _("A founding event"),
        text=[
            _(
                "The base (%(base_men)s, women %(base_women)s) seeds an unrated player, and is "
                "never published as a rating."
            )
        ],
        readings=[
            Where(
                "founding",
                "marked",
                _(
                    "So that a system with no rated players can begin, an officer may mark a "
                    "founding event, with a reason. It has no quotas and is rated as a Swiss. For "
                    "unrated players' results alone, an unrated opponent counts as rated at the "
                    "base."
                ),
            ),
            Where(
                "founding",
                "always",
                _(
                    "Every event is rated as a founding event: it has no quotas (D4), and a round "
                    "robin is rated as a Swiss. For unrated players' results alone, an unrated "
                    "opponent counts as rated at the base."
                ),
            ),
        ],
    ),
    Rule(
        "D9",
        _("The first rating"),
        text=[
            _(
                "Each list looks at an unrated player's results from the %(first_years)s years up "
                "to the latest one, and drops the older. It takes %(first_games)s games. If the "
                "rating is above the floor, the player is listed, with those games as the count; "
                "if not, the results are kept. Getting a rating by any route clears them."
            )
        ],
        readings=[
            _(
                "One result gives its own Ru. Several are taken as one Swiss: games and points are "
                "added, and their Rc are averaged, weighted by games."
            )
        ],
    ),
    Rule(
        "D10",
        _("Removal and inactivity"),
        text=[
            _(
                "Each list first removes a rating at or below the floor. It then removes one under "
                "%(inactive_from_men)s (women %(inactive_from_women)s) after %(idle_years)s years "
                "without a game, and any other after %(removal_years)s. Anyone else who has not "
                "played for %(idle_years)s years is inactive: rated but unranked, until the list "
                "after their next game. A removed player is unrated and starts again; the history "
                "stays."
            )
        ],
        readings=[
            _(
                "These tests look at the new, rounded national rating alone, never at the FMJD "
                "rating."
            )
        ],
    ),
    Rule(
        "D11",
        _("Two games a round on 64 squares"),
        readings=[
            Where(
                "two_games",
                "joined",
                _(
                    "On 64 squares, a pair's two games in one round are rated as one game, won by "
                    "the higher scorer. If only one was played, it stands alone. Games without a "
                    "round are not joined."
                ),
            ),
            Where(
                "two_games",
                "separate",
                _("On 64 squares, a pair's two games in one round are rated as two games."),
            ),
            Where("two_games", None, _("This rule does not apply on 100 squares.")),
        ],
    ),
    Rule(
        "D12",
        _("Conditions for an event"),
        text=[
            _(
                "The event must be national or international, signed by the chief arbiter and the "
                "chief pairing officer, paired with an accepted program and reported in time, with "
                "its own rules attached. A Swiss needs %(small_event_rounds)s rounds for up to "
                "%(small_event_players)s players, and %(large_event_rounds)s for more. A match or "
                "Scheveningen may have one unrated player at most."
            ),
            _(
                "Each side needs %(minutes)s minutes, or %(minutes_with_increment)s with "
                "%(increment)s seconds a move. An unmet condition is a breach."
            ),
        ],
    ),
    Rule(
        "D13",
        _("Stages, matches and FMJD"),
        text=[
            _(
                "Preliminaries, final and play-off are rated as one event. The arbiter may mark "
                "games played after a match was decided as not to be rated. An event with "
                "FMJD-rated players can be exported for FMJD."
            )
        ],
    ),
]


def figure_tables(parameters: DraughtsParameters) -> list[FigureTable]:
    rows = [
        (_("Base rating"), parameters.base_men, parameters.base_women),
        (_("Floor"), parameters.floor_men, parameters.floor_women),
        (_("May be inactive from"), parameters.inactive_from_men, parameters.inactive_from_women),
        (_("The lowest K applies above"), parameters.high_above_men, parameters.high_above_women),
    ]
    return [FigureTable(_("Limits"), (_("Limit"), _("Men"), _("Women")), rows)]
