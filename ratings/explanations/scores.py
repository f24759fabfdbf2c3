"""The steps that a change and a first rating share: the score, and the opponents' average."""

from django.utils.translation import gettext, ngettext

from rating_engine.rulebook import Rulebook
from rating_engine.values import WIN
from ratings.explanations.figures import points
from ratings.explanations.steps import Step, cite


def score_step(rulebook: Rulebook, halves: int, games: int) -> Step:
    sentence = ngettext("%(games)s game counted.", "%(games)s games counted.", games)
    return Step(
        label=gettext("Score (W)"),
        figure=f"{points(rulebook, halves)} / {points(rulebook, WIN * games)}",
        sentence=sentence % {"games": games},
    )


def average_step(rulebook: Rulebook, average: int) -> Step:
    return Step(
        label=gettext("Opponents' average"),
        figure=str(average),
        sentence=gettext("Each opponent counts once per game, and the average is rounded."),
        citation=cite(rulebook, "average"),
    )
