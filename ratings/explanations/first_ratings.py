"""The steps to a first rating, from one event (rules D7, L2) or from several (D9)."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext, ngettext

from common.templatetags.office import day, hundredths, signed
from rating_engine.rulebook import Rulebook
from rating_engine.values import Performance, Pooled, Result
from ratings.explanations.steps import Step, because, cite, points, reason, share, term

STANDARD_METHODS = ("first-swiss", "first-round-robin", "first-standard")


def score_step(rulebook: Rulebook, halves: int, games: int) -> Step:
    sentence = ngettext("%(games)s game counted.", "%(games)s games counted.", games) % {
        "games": games
    }
    return Step(
        gettext("Score (W)"),
        f"{points(rulebook, halves)} / {points(rulebook, 2 * games)}",
        sentence,
    )


def average_step(rulebook: Rulebook, result: Result) -> Step:
    sentence = gettext("Each opponent counts once per game, and the average is rounded.")
    return Step(
        gettext("Opponents' average"),
        str(result.average),
        sentence,
        citation=cite(rulebook, "average"),
    )


def event_steps(rulebook: Rulebook, result: Result) -> Iterator[Step]:
    games, citation, field = len(result.counted), cite(rulebook, result.method), result.field
    yield score_step(rulebook, result.halves, games)
    if result.standard is not None:
        sentence = gettext("The first rating for scoring half the points in this event.")
        yield Step(gettext("Standard (Cm)"), str(result.standard), sentence, citation=citation)
    elif field:
        sentence = gettext(
            "The rated players' mean rating, less a share of their mean dp from table 1."
        )
        correction = (
            f"{term(-field.dp_total)} / {field.rated} × {field.players - 1} / {field.players}"
        )
        formula = f"Ra = {field.rating_total} / {field.rated} {correction} ≈ {result.average}"
        yield Step(
            gettext("Strength of the field (Ra)"), str(result.average), sentence, formula, citation
        )
    elif result.average is not None:
        yield average_step(rulebook, result)
    label = (
        gettext("Result towards a first rating")
        if rulebook.first_rating_games
        else gettext("First rating")
    )
    if result.method in STANDARD_METHODS:
        scale = f" × {field.players - 1} / {field.players}" if field else ""
        sentence, formula = _performance(
            rulebook, result.standard or result.average, games, result, scale
        )
        yield Step(
            label,
            str(result.first_rating),
            sentence,
            f"{formula} ≈ {result.first_rating}",
            citation,
        )
    else:
        yield Step(label, str(result.first_rating), citation=citation)
    if result.kept and (sequel := reason(rulebook, result.method)):
        yield Step(gettext("What follows"), "", sequel)


def pooled_steps(
    rulebook: Rulebook, pooled: Pooled, names: Mapping[int | None, str]
) -> Iterator[Step]:
    for each in pooled.dropped:
        yield because(rulebook, "dropped", _name(each, names))._replace(event=each.event)
    for each in pooled.results:
        figures = {
            "games": each.games,
            "score": points(rulebook, each.halves),
            "average": each.average,
        }
        sentence = (
            gettext("Games: %(games)s; score: %(score)s; opponents' strength: %(average)s.")
            % figures
        )
        yield Step(_name(each, names), str(each.rating), sentence, event=each.event)
    label, citation = gettext("First rating"), cite(rulebook, "pooled")
    if pooled.rating is None:
        yield Step(
            label,
            "",
            progress_sentence(pooled.games, rulebook.first_rating_games),
            citation=citation,
        )
    elif len(pooled.results) == 1:
        yield Step(
            label,
            str(pooled.rating),
            gettext("This one result has enough games."),
            citation=citation,
        )
    else:
        yield score_step(rulebook, pooled.halves, pooled.games)
        weighted = " + ".join(f"{each.average} × {each.games}" for each in pooled.results)
        sentence = gettext("The results are taken as one event, each weighted by its games.")
        formula = f"({weighted}) / {pooled.games} ≈ {pooled.average}"
        yield Step(gettext("Opponents' average"), str(pooled.average), sentence, formula, citation)
        sentence, formula = _performance(rulebook, pooled.average, pooled.games, pooled)
        yield Step(label, str(pooled.rating), sentence, f"{formula} ≈ {pooled.rating}", citation)


def progress_sentence(games: int, needed: int) -> str:
    return gettext("%(games)s of %(needed)s games towards a first rating.") % {
        "games": games,
        "needed": needed,
    }


def _name(result: Performance, names: Mapping[int | None, str]) -> str:
    return names.get(result.event) or gettext("Result of %(date)s") % {"date": day(result.end)}


def _performance(
    rulebook: Rulebook, base: int | None, games: int, figures: Result | Pooled, scale: str = ""
) -> tuple[str, str]:
    if figures.percentage is None or figures.dp is None:
        bonus = hundredths(2500 // rulebook.points_for_win)
        sentence = gettext("Each point above half the maximum adds %(bonus)s.") % {"bonus": bonus}
        return (
            sentence,
            f"{base} + {bonus} × ({points(rulebook, figures.halves)} − {points(rulebook, games)})",
        )
    sentence = gettext(
        "The score is under half: for a share of %(share)s, table 1 gives dp = %(dp)s."
    )
    return sentence % {
        "share": share(figures.percentage),
        "dp": signed(figures.dp),
    }, f"{base} {term(figures.dp)}{scale}"
