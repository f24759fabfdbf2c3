"""The steps to a rated player's change in one event."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext, ngettext

from common.templatetags.office import hundredths, signed, signed_hundredths
from rating_engine.formulas import split_by_factor
from rating_engine.rulebook import Rulebook
from rating_engine.tables import row_label
from rating_engine.values import Factor, GameExpectancy, RatingChange, Result
from ratings.explanations.figures import points, share
from ratings.explanations.scores import average_step, score_step
from ratings.explanations.steps import Step, cite, sentence_for, step_for


def change_steps(rulebook: Rulebook, result: Result, change: RatingChange) -> Iterator[Step]:
    if change.difference is None or change.expectancy is None:
        yield from _game_steps(rulebook, result, change)
    else:
        yield _average_step(rulebook, change)
        yield _difference_step(rulebook, change.own, change.average, change.difference)
        yield _expectancy_step(rulebook, change.difference, change.expectancy)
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
    yield from _total_steps(rulebook, result, change)


def _total_steps(rulebook: Rulebook, result: Result, change: RatingChange) -> Iterator[Step]:
    """Yields ΔR, and then its rounding if that is done for each event."""
    figure = signed_hundredths(change.change if change.unrounded is None else change.unrounded)
    is_overridden = result.rule not in ("", "capped")
    sentence = gettext("A list adds up all of its period's changes, and rounds once.")
    yield Step(
        label=gettext("Change (ΔR)"),
        figure=figure,
        sentence=sentence if result.kept and change.unrounded is None else "",
        formula=f"{_change_formula(rulebook, change)} {'→' if is_overridden else '='} {figure}",
        citation=cite(rulebook, "change"),
    )
    if change.unrounded is not None:
        whole = signed_hundredths(change.change)
        yield Step(
            label=gettext("Rounded change"),
            figure=whole,
            sentence=gettext("Each event's change is rounded; a half goes up, so −2.5 becomes −2."),
            formula=f"{figure} ≈ {whole}",
            citation=cite(rulebook, "event-rounding"),
        )


def _game_steps(rulebook: Rulebook, result: Result, change: RatingChange) -> Iterator[Step]:
    """Yields D and Pd for each game, where table 2 is read for each opponent."""
    for number, (game, read) in enumerate(zip(result.counted, change.by_game, strict=True), 1):
        difference = _difference_step(rulebook, change.own, game.rating, read.difference)
        expectancy = _expectancy_step(rulebook, read.difference, read.expectancy)
        yield expectancy._replace(
            label=gettext("Expected share (Pd) in game %(number)s") % {"number": number},
            formula=f"D = {difference.formula}",
            sentence=f"{difference.sentence} {expectancy.sentence}".strip(),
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


def _difference_step(rulebook: Rulebook, own: int, opposition: int, difference: int) -> Step:
    label = gettext("Difference (D)")
    figure = signed(difference)
    subtraction = f"{own} − {opposition}"
    if difference != own - opposition:
        step = step_for(rulebook, "capped", label, figure)
        return step._replace(formula=f"{subtraction} → {figure}")
    return Step(label, figure, formula=f"{subtraction} = {figure}")


def _expectancy_step(rulebook: Rulebook, difference: int, expectancy: int) -> Step:
    sentence = gettext(
        "The share of the points that this difference predicts: table 2, row %(row)s, column "
        "%(column)s."
    )
    place = {"row": row_label(difference), "column": "H" if difference >= 0 else "L"}
    return Step(
        label=gettext("Expected share (Pd)"),
        figure=share(expectancy),
        sentence=sentence % place,
        citation=cite(rulebook, "table"),
    )


def _factor_label(factor: Factor) -> str:
    label = ngettext("K for %(games)s game", "K for %(games)s games", factor.games)
    return label % {"games": factor.games}


def _expected_formula(rulebook: Rulebook, result: Result, change: RatingChange) -> str:
    """Returns the formula for We, or nothing for a method that only its rulebook knows."""
    games = len(result.counted)
    if change.expectancy is None:
        formula = _sum_of_shares(rulebook, change.by_game)
    elif change.method == "whole-field":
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


def _sum_of_shares(rulebook: Rulebook, games: Sequence[GameExpectancy]) -> str:
    """Writes the sum of each game's Pd, doubled where a win is 2 points."""
    total = " + ".join(share(game.expectancy) for game in games)
    if len(games) > 1:
        total = f"({total})"
    return f"{rulebook.points_for_win} × {total}" if rulebook.points_for_win > 1 else total


def _change_formula(rulebook: Rulebook, change: RatingChange) -> str:
    """Writes K × (W − We), once for each K."""
    pairs = zip(change.factors, _expected_by_factor(rulebook, change), strict=True)
    return " + ".join(
        f"{factor.k} × ({points(rulebook, factor.halves)} − {expected})"
        for factor, expected in pairs
    )


def _expected_by_factor(rulebook: Rulebook, change: RatingChange) -> list[str]:
    """Writes the part of We that goes with each K."""
    if len(change.factors) == 1:
        whole = hundredths(change.expected)
        return [f"({whole})" if change.expected < 0 else whole]
    if change.expectancy is None:
        parts = split_by_factor(change.by_game, change.factors)
        return [_sum_of_shares(rulebook, games) for games in parts]
    return [_expected_in(rulebook, factor.games, change.expectancy) for factor in change.factors]
