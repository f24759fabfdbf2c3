"""The steps to a rated player's change in one event."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext

from common.templatetags.office import hundredths, signed, signed_hundredths
from rating_engine.rulebook import Rulebook
from rating_engine.tables import row_label
from rating_engine.values import Factor, RatingChange, Result
from ratings.explanations.figures import points, share
from ratings.explanations.scores import average_step, score_step
from ratings.explanations.steps import Step, cite, sentence_for, step_for


def change_steps(rulebook: Rulebook, result: Result, change: RatingChange) -> Iterator[Step]:
    yield _average_step(rulebook, change)
    yield _difference_step(rulebook, change, is_capped=result.rule == "capped")
    yield _expectancy_step(rulebook, change)
    yield Step(
        label=gettext("Expected score (We)"),
        figure=hundredths(change.expected),
        sentence=sentence_for(rulebook, change.method),
        formula=_expected_formula(rulebook, result, change),
        citation=cite(rulebook, change.method),
    )
    yield score_step(rulebook, change.halves, len(result.counted))
    for factor in change.factors:
        label = _factor_label(factor) if len(change.factors) > 1 else gettext("Factor (K)")
        yield step_for(rulebook, factor.reason, label, factor.k)

    figure = signed_hundredths(change.change)
    is_overridden = result.rule not in ("", "capped")
    sentence = gettext("A list adds up all of its period's changes, and rounds once.")
    yield Step(
        label=gettext("Change (ΔR)"),
        figure=figure,
        sentence=sentence if result.kept else "",
        formula=f"{_change_formula(rulebook, change)} {'→' if is_overridden else '='} {figure}",
        citation=cite(rulebook, "change"),
    )


def _average_step(rulebook: Rulebook, change: RatingChange) -> Step:
    step = average_step(rulebook, change.average)
    if change.method != "whole-field":
        return step
    return step._replace(
        label=gettext("Average of the field"),
        sentence=gettext(
            "In a complete round robin the average is of all entrants, this player included."
        ),
    )


def _difference_step(rulebook: Rulebook, change: RatingChange, is_capped: bool) -> Step:
    label = gettext("Difference (D)")
    figure = signed(change.difference)
    subtraction = f"{change.own} − {change.average}"
    if is_capped:
        step = step_for(rulebook, "capped", label, figure)
        return step._replace(formula=f"{subtraction} → {figure}")
    return Step(label, figure, formula=f"{subtraction} = {figure}")


def _expectancy_step(rulebook: Rulebook, change: RatingChange) -> Step:
    sentence = gettext(
        "The share of the points that this difference predicts: table 2, row %(row)s, column "
        "%(column)s."
    )
    place = {"row": row_label(change.difference), "column": "H" if change.difference >= 0 else "L"}
    return Step(
        label=gettext("Expected share (Pd)"),
        figure=share(change.expectancy),
        sentence=sentence % place,
        citation=cite(rulebook, "table"),
    )


def _factor_label(factor: Factor) -> str:
    label = ngettext("K for %(games)s game", "K for %(games)s games", factor.games)
    return label % {"games": factor.games}


def _expected_formula(rulebook: Rulebook, result: Result, change: RatingChange) -> str:
    """Returns the formula for We, or nothing for a method that only its rulebook knows."""
    games = len(result.counted)
    if change.method == "whole-field":
        opponents = len({game.opponent for game in result.counted})
        formula = f"{opponents + 1} × {share(change.expectancy)} − 0.5"
        if games > opponents:
            formula = f"{games // opponents} × ({formula})"
    elif change.method in ("swiss", "round-robin"):
        formula = _expected_in(rulebook, games, change.expectancy)
    else:
        return ""
    return f"{formula} = {hundredths(change.expected)}"


def _expected_in(rulebook: Rulebook, games: int, expectancy: int) -> str:
    """Writes N × Pd, doubled where a win is 2 points."""
    win = f"{rulebook.points_for_win} × " if rulebook.points_for_win > 1 else ""
    return f"{win}{games} × {share(expectancy)}"


def _change_formula(rulebook: Rulebook, change: RatingChange) -> str:
    """Writes K × (W − We), once for each K."""
    terms = []
    for factor in change.factors:
        if len(change.factors) > 1:
            expected = _expected_in(rulebook, factor.games, change.expectancy)
        elif change.expected < 0:
            expected = f"({hundredths(change.expected)})"
        else:
            expected = hundredths(change.expected)
        terms.append(f"{factor.k} × ({points(rulebook, factor.halves)} − {expected})")
    return " + ".join(terms)
