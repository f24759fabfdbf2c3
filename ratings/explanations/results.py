"""The working of one entrant's result in one event."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from django.utils.translation import gettext, ngettext

from accounts.templatetags.systems import score
from common.templatetags.office import DASH, hundredths, signed, signed_hundredths
from rating_engine import RULEBOOKS
from rating_engine.rulebook import Rulebook
from rating_engine.values import Result
from ratings.explanations.first_ratings import average_step, event_steps, score_step
from ratings.explanations.steps import (
    Explanation,
    GameLine,
    LeftOut,
    Step,
    because,
    cite,
    points,
    reason,
    row_label,
    share,
    withheld_sentence,
)


def explain_result(
    system: str, result: Result, names: Mapping[int, str], withheld: Collection[int] = ()
) -> Explanation:
    """`names` are by start number, and so are the entrants whose ratings are `withheld` (rules L5).

    A withheld rating could be worked out from the change or the average, so only the games are then given.
    """
    rulebook = RULEBOOKS[system]

    def line(number: int, opponent: int, halves: int, rating: object = "") -> GameLine:
        name = names.get(opponent) or gettext("No. %(no)s") % {"no": opponent}
        return GameLine(number, opponent, name, score(halves, system), str(rating))

    uses_ratings = result.standard is None
    games = [
        line(
            number,
            opponent,
            halves,
            (DASH if opponent in withheld else rating) if uses_ratings else "",
        )
        for number, opponent, halves, rating in result.counted
    ]
    by_reason = defaultdict(list)
    for number, opponent, halves, code in sorted(result.uncounted):
        by_reason[code].append(line(number, opponent, halves))
    left_out = [
        LeftOut(reason(rulebook, code) or code, cite(rulebook, code), each)
        for code, each in by_reason.items()
    ]

    if result.no in withheld or (
        uses_ratings and any(other in withheld for _, other, _, _ in result.counted)
    ):
        return Explanation(system, withheld_sentence(), (), games, left_out)
    return Explanation(
        system, summary_of(rulebook, result), list(_steps(rulebook, result)), games, left_out
    )


def summary_of(rulebook: Rulebook, result: Result) -> str:
    if _is_unregistered(rulebook, result):
        return reason(rulebook, "unregistered")
    if result.change is not None and result.expected is not None:
        sentence = gettext(
            "Scored %(score)s where %(expected)s was expected: the change is %(change)s."
        )
        scored, expected = points(rulebook, result.halves), hundredths(result.expected)
        return sentence % {
            "score": scored,
            "expected": expected,
            "change": signed_hundredths(result.change),
        }
    if result.change is not None:
        return gettext("The change is %(change)s.") % {"change": signed_hundredths(result.change)}
    if result.first_rating is None:
        return reason(rulebook, result.rule or "no-games") or result.rule
    if rulebook.first_rating_games:
        return gettext("A result of %(rating)s counts towards a first rating.") % {
            "rating": result.first_rating
        }
    return gettext("The first rating is %(rating)s.") % {"rating": result.first_rating}


def _is_unregistered(rulebook: Rulebook, result: Result) -> bool:
    return rulebook.registration and not result.kept and bool(result.counted)


def _steps(rulebook: Rulebook, result: Result) -> Iterator[Step]:
    label = gettext("Rating used")
    if result.rating is None and result.own is not None:
        yield because(rulebook, "in-between", label, result.own)
    else:
        yield because(
            rulebook, result.basis, label, DASH if result.rating is None else result.rating
        )
    if result.kept and result.start and result.start.origin == "resumed":
        yield because(rulebook, "resumed", gettext("Starting rating (Ro)"), result.start.rating)

    if result.change is not None:
        yield from _change_steps(rulebook, result)
    elif result.first_rating is not None:
        yield from event_steps(rulebook, result)
    if rulebook.two_game_rounds and result.counted:
        yield because(rulebook, "two-game-rounds", gettext("Double games"))
    told = {"", "capped", result.basis, *(code for _, _, _, code in result.uncounted)}
    if result.rule not in told:
        yield because(rulebook, result.rule, gettext("Special rule"))
    if _is_unregistered(rulebook, result):
        yield because(rulebook, "unregistered", gettext("Special rule"))


def _change_steps(rulebook: Rulebook, result: Result) -> Iterator[Step]:
    yield from _expectation_steps(rulebook, result)
    yield score_step(rulebook, result.halves, len(result.counted))
    for k, games, _, code in result.factors:
        label = gettext("Factor (K)")
        if len(result.factors) > 1:
            label = ngettext("K for %(games)s game", "K for %(games)s games", games) % {
                "games": games
            }
        yield because(rulebook, code, label, k)
    formula = _change_formula(rulebook, result)
    sentence = gettext("A list adds up all of its period's changes, and rounds once.")
    change = signed_hundredths(result.change)
    yield Step(
        gettext("Change (ΔR)"),
        change,
        sentence if result.kept else "",
        formula,
        cite(rulebook, "change"),
    )


def _expectation_steps(rulebook: Rulebook, result: Result) -> Iterator[Step]:
    if result.method == "whole-field":
        sentence = gettext(
            "In a complete round robin the average is of all entrants, this player included."
        )
        yield Step(
            gettext("Average of the field"),
            str(result.average),
            sentence,
            citation=cite(rulebook, "average"),
        )
    elif result.average is not None:
        yield average_step(rulebook, result)
    if result.difference is not None and result.expectancy is not None:
        step = Step(gettext("Difference (D)"), signed(result.difference))
        if result.rule == "capped":
            step = because(rulebook, "capped", step.label, step.figure)
        yield step._replace(
            formula=f"{result.own} − {result.average} {'→' if step.sentence else '='} {step.figure}"
        )
        row = {
            "row": row_label(result.difference),
            "column": "H" if result.difference >= 0 else "L",
        }
        sentence = gettext(
            "The share of the points that this difference predicts: table 2, row %(row)s, column %(column)s."
        )
        yield Step(
            gettext("Expected share (Pd)"),
            share(result.expectancy),
            sentence % row,
            "",
            cite(rulebook, "table"),
        )
    if result.expected is not None:
        sentence, formula = reason(rulebook, result.method), _expected_formula(rulebook, result)
        yield Step(
            gettext("Expected score (We)"),
            hundredths(result.expected),
            sentence,
            formula,
            cite(rulebook, result.method),
        )


def _expected_formula(rulebook: Rulebook, result: Result) -> str:
    if result.expectancy is None:
        return ""
    if result.method == "whole-field":
        opponents = len({opponent for _, opponent, _, _ in result.counted})
        formula = f"{opponents + 1} × {share(result.expectancy)} − 0.5"
        if (cycles := len(result.counted) // opponents) > 1:
            formula = f"{cycles} × ({formula})"
    elif result.method in ("swiss", "round-robin"):
        formula = _product(rulebook, len(result.counted), result.expectancy)
    else:
        return ""
    return f"{formula} = {hundredths(result.expected)}"


def _product(rulebook: Rulebook, games: int, expectancy: int) -> str:
    win = f"{rulebook.points_for_win} × " if rulebook.points_for_win > 1 else ""
    return f"{win}{games} × {share(expectancy)}"


def _change_formula(rulebook: Rulebook, result: Result) -> str:
    if not result.factors or result.expectancy is None or result.expected is None:
        return ""
    whole = (
        f"({hundredths(result.expected)})" if result.expected < 0 else hundredths(result.expected)
    )
    terms = [
        f"{k} × ({points(rulebook, halves)} − "
        f"{whole if len(result.factors) == 1 else _product(rulebook, games, result.expectancy)})"
        for k, games, halves, _ in result.factors
    ]
    is_overridden = result.rule not in ("", "capped")
    return f"{' + '.join(terms)} {'→' if is_overridden else '='} {signed_hundredths(result.change)}"
