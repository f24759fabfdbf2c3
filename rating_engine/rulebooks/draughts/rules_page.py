"""The draughts rules, as the public page words them."""

from rating_engine.rulebooks.draughts.parameters import DraughtsParameters
from rating_engine.wording import FigureTable, Rule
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
                "With under 10 players, 4 must be rated. In a complete round robin, a third must "
                "be. Otherwise only games between rated players count, as in a Swiss; nobody earns "
                "games towards a first rating, and G9 does not apply."
            )
        ],
        readings=[
            _(
                "A complete round robin is excused both quotas if 3 of its rated men, or 2 rated "
                "players in an all-women event, have an FMJD rating for this board."
            ),
            _("A missed quota is a note, not a breach."),
        ],
    ),
    Rule(
        "D5",
        _("A rated player's change"),
        text=[
            _(
                "A win scores 2 and a draw 1. Over N games the expected score is We = 2 × N × Pd, "
                "and the change is ΔR = K × (W − We). The rating difference has no cap. In a "
                "Swiss, only games against rated opponents count."
            ),
            _(
                "K is 10 above 2400 (women 2200). Otherwise it is 25 for the first 30 games and 15 "
                "after. A player who has once had K 10 does not return to 25, unless they earn a "
                "first rating anew."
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
            _(
                "If the player ranked first would lose points, the change is 0 instead. The games "
                "still add to the count. An officer may lift the protection, with a reason."
            )
        ],
        readings=[
            _("Team events have no protected champion."),
            _(
                "If a report ranks nobody first, the sole highest scorer is the champion, with a "
                "note. Byes and forfeits count towards that score, and on 64 squares a round is "
                "one game."
            ),
            _(
                "A tie at the top that no ranks settle, or a player ranked first without the "
                "highest score, is a breach if it could change a figure."
            ),
        ],
    ),
    Rule(
        "D7",
        _("An unrated player's result"),
        text=[
            _(
                "The result counts if the player met at least 3 different rated opponents. In a "
                "Swiss it covers the games against rated opponents, and Rc is their average. In a "
                "complete round robin it covers all games, and Rc is Ra = Rar − dpa × n/(n+1), "
                "rounded: Rar is the rated players' mean rating, dpa their mean dp, and n the "
                "number of players less one."
            ),
            _(
                "With half the points or more, Ru = Rc + 12.5 × (W − N). With fewer, Ru = Rc + dp "
                "in a Swiss, and Rc + dp × n/(n+1) in a complete round robin. Ru is rounded."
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
                "The base (2000, women 1800) seeds an unrated player, and is never published as a "
                "rating."
            )
        ],
        readings=[
            _(
                "So that a system with no rated players can begin, an officer may mark a founding "
                "event, with a reason. It has no quotas and is rated as a Swiss. For unrated "
                "players' results alone, an unrated opponent counts as rated at the base."
            )
        ],
    ),
    Rule(
        "D9",
        _("The first rating"),
        text=[
            _(
                "Each list looks at an unrated player's results from the two years up to the "
                "latest one, and drops the older. It takes 9 games. If the rating is above the "
                "floor, the player is listed, with those games as the count; if not, the results "
                "are kept. Getting a rating by any route clears them."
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
                "2300 (women 2100) after two years without a game, and any other after four. "
                "Anyone else who has not played for two years is inactive: rated but unranked, "
                "until the list after their next game. A removed player is unrated and starts "
                "again; the history stays."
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
            _(
                "On 64 squares, a pair's two games in one round are rated as one game, won by the "
                "higher scorer. If only one was played, it stands alone. Games without a round are "
                "not joined."
            )
        ],
    ),
    Rule(
        "D12",
        _("Conditions for an event"),
        text=[
            _(
                "The event must be national or international, signed by the chief arbiter and the "
                "chief pairing officer, paired with an accepted program and reported in time, "
                "with its own rules attached. A Swiss needs 5 rounds for up to 20 players, and 7 "
                "for more. A match or Scheveningen may have one unrated player at most."
            ),
            _(
                "On 100 squares each side needs 60 minutes, or 30 minutes with 30 seconds a move. "
                "On 64 squares it is 30 minutes, or 20 with 15 seconds. An unmet condition is a "
                "breach."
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
