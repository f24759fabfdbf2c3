"""The local chess rules, as the public page words them."""

from rating_engine.rulebooks.local.parameters import LocalParameters
from rating_engine.wording import FigureTable, Rule, Where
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
                "A national rating above %(ceiling_province)s comes before either. Opponents are "
                "rated against it, and nothing is kept here for its holder."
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
                "An event of under %(first_rounds)s rounds gives no first ratings, though rated "
                "players' games still count. A first rating serves until the next list, and its "
                "games start the player's count. It is marked on the results table; approving a "
                "national event files its first ratings with the national office."
            ),
        ],
        readings=[
            _(
                "All played games count, not only those against rated players, since the "
                "regulation allows first ratings where nobody is rated."
            ),
            _(
                "With half the points or more, Rp = Cm + %(first_bonus)s × (2 × W − N), rounded. "
                "With fewer, Rp = Cm + dp."
            ),
            _(
                "A game is long enough if each side's minutes and its increment in seconds add up "
                "to %(first_minutes)s. The player also needs %(first_games)s played games, some "
                "points, and an Rp of at least %(first_lowest)s."
            ),
        ],
    ),
    Rule(
        "L3",
        _("A rated player's change"),
        text=[
            _(
                "A win scores 1 and a draw ½. The change is ΔR = K × (W − We). K is %(k_new)s for "
                "the first %(new_games)s games and %(k)s after."
            ),
            Where("expectation", "average", _("In every format, We = N × Pd.")),
            Where("expectation", "game", _("In every format, We = ΣPd, with a Pd for each game.")),
        ],
        readings=[_("Only games against rated opponents count.")],
    ),
    Rule(
        "L4",
        _("Each list"),
        text=[_("A local rating does not lapse.")],
        readings=[
            _("The regulation gives no date for the list, so the office sets it."),
            _(
                "A rating stays between %(lowest_rating)s and %(ceiling_province)s. A player who "
                "would pass %(ceiling_province)s is marked as referred to the national office."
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
