"""The amateur chess rules, as the public page words them."""

from rating_engine.rulebooks.amateur.parameters import TITLES, AmateurParameters
from rating_engine.wording import FigureTable, Rule
from rating_engine.wording import gettext_noop as _

RULES = [
    Rule(
        "A1",
        _("The base"),
        text=[
            _(
                "A player who is not on the list in force plays at the base: 1500 for men and 1300 "
                "for women, plus 50 for each title grade in the table. A newcomer starts from the "
                "base of their first event and is on the next list. There is no minimum of games, "
                "and no floor."
            )
        ],
        readings=[
            _(
                "The regulation gives only the two ends of the scale. They imply the step of 1850 "
                "(women 1650) for a candidate master."
            )
        ],
    ),
    Rule(
        "A2",
        _("The change"),
        text=[
            _(
                "A win scores 1 and a draw ½. The change is ΔR = 10 × (W − We). In a Swiss or team "
                "event of N games, We = N × Pd, from the opponents' average. In a complete round "
                "robin of M players, We = M × Pd − ½, from the average of all M. There is no cap, "
                "and no protection for the champion."
            )
        ],
        readings=[_("In a round robin of several cycles, We is multiplied by their number.")],
    ),
    Rule(
        "A3",
        _("Removal"),
        text=[
            _(
                "A list removes anyone who has not played for two years. On returning, the player "
                "starts at the base with no games."
            )
        ],
    ),
    Rule(
        "A4",
        _("The fee"),
        text=[_("The organiser pays 3% of the entry fees collected, rounded to the fen.")],
    ),
    Rule(
        "A5",
        _("Conditions for an event"),
        text=[
            _(
                "Events of any level count; districts and towns rank as counties. Up to 50 players "
                "need 7 rounds, and more need 9. Each side needs 30 minutes, or 25 with 5 seconds "
                "a move. The organiser must be a qualified legal entity, use an accepted pairing "
                "program, pay the fee and report in time. An unmet condition is a breach."
            )
        ],
        readings=[_("Exactly 50 players need 7 rounds.")],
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
