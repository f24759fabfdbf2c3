"""What an explanation is made of, and how a rulebook's clauses become its steps."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext

from rating_engine.parameters import Parameters
from rating_engine.rulebook import Rulebook

# One English sentence serves for every value of a parameter, so its plural is mended afterwards.
PLURAL_OF_ONE = re.compile(r"(?<![\d.,])(1 (?:year|day|game|round|minute|second|player))s\b")

_shown = lru_cache(maxsize=64)(Parameters.shown)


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
        source = f"[{self.citation}]" if self.citation else ""
        return "  ".join(part for part in (head, self.formula, self.sentence, source) if part)


class GameLine(NamedTuple):
    round: int
    no: int  # The opponent's start number.
    opponent: str
    score: str
    rating: str = ""  # The one used for the opponent.

    def __str__(self) -> str:
        opponent = f"{self.opponent} ({self.rating})" if self.rating else self.opponent
        values = {"opponent": opponent, "score": self.score}
        line = gettext("against %(opponent)s, scored %(score)s") % values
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
    day: date | None = None  # Whose rules it follows. None is today.

    @property
    def shows_ratings(self) -> bool:
        return any(game.rating for game in self.games)

    def lines(self) -> list[str]:
        """Returns the explanation as plain text."""
        lines = [self.summary]
        lines += [f"  {game}" for game in self.games]
        lines += [str(step) for step in self.steps]
        for group in self.left_out:
            heading = Step(gettext("Not counted"), sentence=group.reason, citation=group.citation)
            lines.append(str(heading))
            lines += [f"  {game}" for game in group.games]
        return lines


def cite(rulebook: Rulebook, code: str) -> Citation | None:
    """Returns the rule and article behind one of the engine's codes."""
    clause = rulebook.clause(code)
    return Citation(clause.rule, clause.article) if clause.rule else None


def sentence_for(rulebook: Rulebook, code: str) -> str:
    """Returns what one of the engine's codes means, with the rulebook's figures filled in."""
    sentence = rulebook.clause(code).sentence
    if not sentence:
        return ""
    return with_figures(rulebook, sentence)


def with_figures(rulebook: Rulebook, sentence: str) -> str:
    """Translates one of a rulebook's sentences, and fills in the parameters that it quotes."""
    filled = gettext(sentence) % _shown(rulebook.parameters)
    return PLURAL_OF_ONE.sub(r"\1", filled)


def step_for(rulebook: Rulebook, code: str, label: str, figure: object = "") -> Step:
    """Returns a step that a code accounts for. A code without a sentence is shown as it is."""
    sentence = sentence_for(rulebook, code) or code
    return Step(label, str(figure), sentence, citation=cite(rulebook, code))


def withheld_sentence() -> str:
    return gettext(
        "Some figures are not shown, as they rest on a rating that its authority has yet to sign "
        "off."
    )
