"""The amateur chess rules, as the public page words them."""

from rating_engine.rulebooks.amateur.parameters import TITLES, AmateurParameters
from rating_engine.wording import FigureTable, Rule, Where
from rating_engine.wording import gettext_noop as _

RULES = [
    Rule(
        "A1",
        _("The base"),
        text=[
            _(
                "A player who is not on the list in force plays at the base: %(base_men)s for men "
                "and %(base_women)s for women, plus %(title_step)s for each title grade in the "
                "table. A newcomer starts from the base of their first event and is on the next "
                "list. There is no minimum of games, and no floor."
            )
        ],
        readings=[
            _(
                "The regulation gives only the two ends of the scale. They imply the step for a "
                "candidate master."
            )
        ],
    ),
    Rule(
        "A2",
        _("The change"),
        text=[
            _(
                "A win scores 1 and a draw ½. The change is ΔR = %(k)s × (W − We). There is no "
                "protection for the champion."
            ),
            Where(
                "expectation",
                "average",
                _("In a Swiss or team event of N games, We = N × Pd, from the opponents' average."),
            ),
            Where(
                "expectation",
                "game",
                _("In a Swiss or team event, We = ΣPd, with a Pd for each game."),
            ),
            Where(
                "round_robin",
                "field",
                _(
                    "In a complete round robin of M players, We = M × Pd − ½, from the average of "
                    "all M."
                ),
            ),
        ],
        readings=[
            Where(
                "round_robin",
                "field",
                _("In a round robin of several cycles, We is multiplied by their number."),
            ),
            Where("round_robin", "swiss", _("A complete round robin is rated as a Swiss too.")),
        ],
    ),
    Rule(
        "A3",
        _("Removal"),
        text=[
            _(
                "A list removes anyone who has not played for %(idle_years)s years. On returning, "
                "the player starts at the base with no games."
            )
        ],
    ),
    Rule(
        "A4",
        _("The fee"),
        text=[
            _(
                "The organiser pays %(fee_percent)s%% of the entry fees collected, rounded to the "
                "fen."
            )
        ],
    ),
    Rule(
        "A5",
        _("Conditions for an event"),
        text=[
            _(
                "Events of any level count; districts and towns rank as counties. Up to "
                "%(small_event_players)s players need %(small_event_rounds)s rounds, and more need "
                "%(large_event_rounds)s. The organiser must be a qualified legal entity, use an "
                "accepted pairing program, pay the fee and report in time."
            ),
            _(
                "Each side needs %(minutes)s minutes, or %(minutes_with_increment)s with "
                "%(increment)s seconds a move. An unmet condition is a breach."
            ),
        ],
        readings=[_("Exactly %(small_event_players)s players need %(small_event_rounds)s rounds.")],
    ),
]


def figure_tables(parameters: AmateurParameters) -> list[FigureTable]:
    rows = [
        (
            title or _("None, or a lower grade"),
            parameters.base(female=False, title=title),
            parameters.base(female=True, title=title),
        )
        for title in ("", *TITLES)
    ]
    return [FigureTable(_("The base"), (_("Title grade"), _("Men"), _("Women")), rows)]
