"""The local chess rules, as the public page words them."""

from rating_engine.rulebooks.local.parameters import LocalParameters
from rating_engine.wording import FigureTable, Rule
from rating_engine.wording import gettext_noop as _

RULES = [
    Rule(
        "L1",
        _("Who is rated in an event"),
        text=[
            _(
                "A player is rated if on the list in force, or else at a first rating from an "
                "event that ended before this one began."
            )
        ],
        readings=[
            _(
                "A national rating of 2001 or more comes before either. Opponents are rated "
                "against it, and nothing is kept here for its holder."
            )
        ],
    ),
    Rule(
        "L2",
        _("The first rating"),
        text=[
            _(
                "Each event has a standard, Cm: the first rating for scoring half the points. It "
                "comes from the event's level or from the annex. Any other national or "
                "international event needs one from the officer, and adjusting a standard takes a "
                "reason and the approval of the authority above."
            ),
            _(
                "An event of under 9 rounds gives no first ratings, though rated players' games "
                "still count. A first rating serves until the next list, and its games start the "
                "player's count. It is marked on the results table; approving a national event "
                "files its first ratings with the national office."
            ),
        ],
        readings=[
            _(
                "All played games count, not only those against rated players, since the "
                "regulation allows first ratings where nobody is rated."
            ),
            _(
                "With half the points or more, Rp = Cm + 25 × (W − N/2), rounded. With fewer, Rp = "
                "Cm + dp."
            ),
            _(
                "Two hours a game means that each side's minutes and its increment in seconds add "
                "up to 60. The player also needs 7 played games, some points, and an Rp of at "
                "least 401."
            ),
        ],
    ),
    Rule(
        "L3",
        _("A rated player's change"),
        text=[
            _(
                "A win scores 1 and a draw ½. In every format, We = N × Pd and ΔR = K × (W − We). "
                "A difference of more than 350 from the opponents' average counts as 350. K is 25 "
                "for the first 30 games and 15 after."
            )
        ],
        readings=[_("Only games against rated opponents count.")],
    ),
    Rule(
        "L4",
        _("The yearly list"),
        text=[_("A local rating does not lapse.")],
        readings=[
            _("The list is dated 1 January."),
            _(
                "A rating stays between 1 and 2000. A player who would pass 2000 is marked as "
                "referred to the national office."
            ),
        ],
    ),
    Rule(
        "L5",
        _("Who publishes"),
        text=[
            _(
                "Every player has a home authority in a tree under the national office. An entry "
                "belongs to the lowest authority, from that home upwards, that may publish so high "
                "a rating. The whole list is calculated on its date and is in force from then, and "
                "a revision keeps its sign-offs."
            ),
            _(
                "An officer approves the events of their own authority and those below it. An "
                "arbiter can only request a standard. An event whose level is above its "
                "authority's is a breach."
            ),
        ],
        readings=[
            _("An entry is public only once its authority, or one above it, has signed off.")
        ],
    ),
]


LEVEL_NAMES = {
    "province": _("Province"),
    "city": _("City"),
    "county": _("County"),
    "unit": _("Unit"),
}


def figure_tables(parameters: LocalParameters) -> list[FigureTable]:
    levels = FigureTable(
        caption=_("Levels of authority"),
        header=(_("Level"), _("Publishes up to"), _("Standard (Cm)")),
        rows=[
            (name, parameters.ceilings[level], parameters.standards[level])
            for level, name in LEVEL_NAMES.items()
        ],
    )
    annex = FigureTable(
        caption=_("The annex of national events"),
        header=(_("Event"), _("Standard (Cm)")),
        rows=list(parameters.annex.items()),
    )
    return [levels, annex]
