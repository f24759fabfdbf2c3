"""What a rulebook's words are made of. They are English here, and translated when shown."""

from collections.abc import Sequence
from typing import NamedTuple


def gettext_noop(message: str) -> str:
    """Marks a string for the catalogues."""
    return message


class Clause(NamedTuple):
    """The source and meaning of a code in a result or an entry."""

    rule: str  # As in docs/rules.md, such as D5.
    article: str = ""
    sentence: str = ""  # It may quote a parameter by name, such as `%(k)s`.


class Where(NamedTuple):
    """A paragraph that holds only where a parameter has this value, or for None has none."""

    name: str
    value: str | None
    paragraph: str


class WhereSet(NamedTuple):
    """A paragraph that holds only where the system has this parameter, and it is not `none`."""

    name: str
    paragraph: str


Paragraph = str | Where | WhereSet  # It may quote a parameter by name, such as `%(k)s`.


class Rule(NamedTuple):
    """One rule, as the public rules page states it."""

    code: str
    title: str
    text: Sequence[Paragraph] = ()
    readings: Sequence[Paragraph] = ()  # Chosen where the regulation is silent or unclear.


class FigureTable(NamedTuple):
    """A table on the rules page. Its strings are translated."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]


_ = gettext_noop

# For the codes that any rulebook may give. A rulebook's own clause comes first.
COMMON_CLAUSES = {
    "list": Clause("G5", "", _("The rating on the list in force on the event's first day.")),
    "rounding": Clause("G5"),
    "event-rounding": Clause("G5"),
    "average": Clause("G3"),
    "table": Clause("G2"),
    "unrated": Clause("", "", _("The player was unrated in this event.")),
    "unrated-opponent": Clause("", "", _("The opponent was unrated.")),
    "forfeit": Clause("G4", "", _("A forfeit is not a game.")),
    "not-rated": Clause("", "", _("The arbiter marked the game as not to be rated.")),
    "no-games": Clause("G4", "", _("No game counted, so there is no change.")),
    "resumed": Clause(
        "G8",
        "",
        _(
            "The player was removed after the event began, and resumes from the figure then "
            "reached."
        ),
    ),
    "in-between": Clause(
        "G9",
        "",
        _("The player was unrated when the event began, and has gained this rating since."),
    ),
    "first-30": Clause("G10", "", _("For a player's first %(new_games)s rated games.")),
    "new-at-start": Clause(
        "G10",
        "",
        _(
            "The player began the event with under %(new_games)s rated games, so this K holds for "
            "all of it."
        ),
    ),
    "capped": Clause("G2", "", _("A difference of more than %(cap)s counts as %(cap)s.")),
    "after-30": Clause("G10", "", _("For games after a player's first %(new_games)s.")),
    "adjusted": Clause("V5", "", _("The national office decided this entry.")),
    "opening": Clause(
        "G15",
        "",
        _("The rating was taken as given from the list that this system opened with."),
    ),
}
