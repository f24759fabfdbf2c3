"""What an explanation is made of, and the wording that the rulebooks share."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from common.templatetags.office import hundredths
from rating_engine.rulebook import Rulebook
from rating_engine.tables import table_row

# A rulebook's own `articles` and `reasons` come before these.
ARTICLES = {
    "list": "G5",
    "rounding": "G5",
    "average": "G3",
    "table": "G2",
    "forfeit": "G4",
    "no-games": "G4",
    "resumed": "G8",
    "in-between": "G9",
    "first-30": "G10",
    "after-30": "G10",
    "opening": "G15",
}
REASONS = {
    "list": gettext_noop("The rating on the list in force on the event's first day."),
    "unrated": gettext_noop("The player was unrated in this event."),
    "in-between": gettext_noop(
        "The player was unrated when the event began, and has gained this rating since."
    ),
    "resumed": gettext_noop(
        "The player was removed after the event began, and resumes from the figure then reached."
    ),
    "forfeit": gettext_noop("A forfeit is not a game."),
    "not-rated": gettext_noop("The arbiter marked the game as not to be rated."),
    "unrated-opponent": gettext_noop("The opponent was unrated."),
    "first-30": gettext_noop("For a player's first 30 rated games."),
    "after-30": gettext_noop("For games after a player's 30th."),
    "no-games": gettext_noop("No game counted, so there is no change."),
    "unregistered": gettext_noop(
        "A guest, or a player not registered on the first day, counts for the opponents but keeps nothing."
    ),
    "opening": gettext_noop(
        "The rating was taken as given from the list that this system opened with."
    ),
}


class Citation(NamedTuple):
    rule: str  # The anchor on the rules page.
    article: str

    def __str__(self) -> str:
        if self.article:
            return gettext("rule %(rule)s, article %(article)s") % self._asdict()
        return gettext("rule %(rule)s") % {"rule": self.rule}


class Step(NamedTuple):
    label: str
    figure: str = ""  # What the step arrives at.
    sentence: str = ""
    formula: str = ""
    citation: Citation | None = None
    event: int | None = None  # The event that the label names.

    def __str__(self) -> str:
        head = gettext("%(label)s: %(figure)s") % self._asdict() if self.figure else self.label
        return "  ".join(
            filter(
                None, [head, self.formula, self.sentence, self.citation and f"[{self.citation}]"]
            )
        )


class GameLine(NamedTuple):
    round: int
    no: int  # The opponent's start number.
    opponent: str
    score: str
    rating: str = ""  # The one used for the opponent.

    def __str__(self) -> str:
        opponent = f"{self.opponent} ({self.rating})" if self.rating else self.opponent
        line = gettext("against %(opponent)s, scored %(score)s") % {
            "opponent": opponent,
            "score": self.score,
        }
        return f"{self.round}. {line}" if self.round else line


class LeftOut(NamedTuple):
    """The games that did not count for one reason."""

    reason: str
    citation: Citation | None
    games: Sequence[GameLine]


class Explanation(NamedTuple):
    system: str
    summary: str
    steps: Sequence[Step] = ()
    games: Sequence[GameLine] = ()
    left_out: Sequence[LeftOut] = ()

    @property
    def shows_ratings(self) -> bool:
        return any(game.rating for game in self.games)

    def lines(self) -> list[str]:
        """As plain text."""
        lines = [self.summary, *(f"  {game}" for game in self.games), *map(str, self.steps)]
        for reason, citation, games in self.left_out:
            lines += [
                str(Step(gettext("Not counted"), "", reason, "", citation)),
                *(f"  {game}" for game in games),
            ]
        return lines


def cite(rulebook: Rulebook, code: str) -> Citation | None:
    rule, _, article = (rulebook.articles.get(code) or ARTICLES.get(code, "")).partition(", ")
    return Citation(rule, article) if rule else None


def reason(rulebook: Rulebook, code: str) -> str:
    sentence = rulebook.reasons.get(code) or REASONS.get(code)
    return gettext(sentence) if sentence else ""


def because(rulebook: Rulebook, code: str, label: str, figure: object = "") -> Step:
    """A step that one of the engine's codes accounts for. A code without wording is shown as it is."""
    return Step(label, str(figure), reason(rulebook, code) or code, citation=cite(rulebook, code))


def points(rulebook: Rulebook, halves: int) -> str:
    return hundredths(50 * halves * rulebook.points_for_win)


def share(percent: int) -> str:
    """As the tables print it."""
    return f"{percent // 100}.{percent % 100:02}"


def row_label(difference: int) -> str:
    """The row of table 2 that a difference is read from."""
    low, high = table_row(difference)
    return f"{low}–{high}" if high else f"≥ {low}"


def term(value: int, scale: int = 100) -> str:
    """A figure that is added in a formula, with its sign set apart."""
    return f"{'−' if value < 0 else '+'} {hundredths(abs(value) * scale)}"


def withheld_sentence() -> str:
    return gettext(
        "Some figures are not shown, as they rest on a rating that its authority has yet to sign off."
    )
