"""The steps to a first rating, from one event (rules D7, L2) or from several (D9)."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext

from common.templatetags.office import day, hundredths, signed
from rating_engine.rulebook import Rulebook
from rating_engine.values import WIN, FirstRating, Performance, Pooled, RoundRobinField
from ratings.explanations.figures import plus_points, points, share
from ratings.explanations.scores import average_step, score_step
from ratings.explanations.steps import Step, cite, step_for

METHODS_WITH_A_FORMULA = ("first-swiss", "first-round-robin", "first-standard")

EventNames = Mapping[int | None, str]


def first_rating_steps(rulebook: Rulebook, first: FirstRating, games: int) -> Iterator[Step]:
    """Yields the steps from one event's score to its Ru or Rp."""
    citation = cite(rulebook, first.method)
    yield score_step(rulebook, first.halves, games)
    if first.standard is not None:
        sentence = gettext("The first rating for scoring half the points in this event.")
        yield Step(gettext("Standard (Cm)"), str(first.standard), sentence, citation=citation)
    elif first.field:
        yield _field_step(first.field, first.average)._replace(citation=citation)
    elif first.average is not None:
        yield average_step(rulebook, first.average)

    if rulebook.pools_first_ratings:
        label = gettext("Result towards a first rating")
    else:
        label = gettext("First rating")
    step = Step(label, str(first.rating), citation=citation)
    if first.method in METHODS_WITH_A_FORMULA:
        base = first.standard or first.average
        dp_share = _share_of_dp(first.field) if first.field else ""
        step = _with_formula(step, rulebook, first, base, games, dp_share)
    yield step


def _field_step(field: RoundRobinField, average: int | None) -> Step:
    mean_rating = f"{field.rating_total} / {field.rated}"
    less_mean_dp = f"{plus_points(-field.dp_total)} / {field.rated}"
    return Step(
        label=gettext("Strength of the field (Ra)"),
        figure=str(average),
        sentence=gettext(
            "The rated players' mean rating, less a share of their mean dp from table 1."
        ),
        formula=f"Ra = {mean_rating} {less_mean_dp}{_share_of_dp(field)} ≈ {average}",
    )


def _share_of_dp(field: RoundRobinField) -> str:
    return f" × {field.players - 1} / {field.players}"


def pooled_steps(rulebook: Rulebook, pooled: Pooled, names: EventNames) -> Iterator[Step]:
    """Yields a step for each stored result, and then the steps that combine them."""
    for result in pooled.dropped:
        yield step_for(rulebook, "dropped", _name(result, names))._replace(event=result.event)
    for result in pooled.results:
        sentence = gettext("Games: %(games)s; score: %(score)s; opponents' strength: %(average)s.")
        figures = {
            "games": result.games,
            "score": points(rulebook, result.halves),
            "average": result.average,
        }
        yield Step(_name(result, names), str(result.rating), sentence % figures, event=result.event)

    step = Step(gettext("First rating"), str(pooled.rating), citation=cite(rulebook, "pooled"))
    if pooled.rating is None:
        progress = progress_sentence(pooled.games, rulebook.first_games)
        yield step._replace(figure="", sentence=progress)
    elif len(pooled.results) == 1:
        yield step._replace(sentence=gettext("This one result has enough games."))
    else:
        yield score_step(rulebook, pooled.halves, pooled.games)
        weighted = " + ".join(f"{result.average} × {result.games}" for result in pooled.results)
        yield Step(
            label=gettext("Opponents' average"),
            figure=str(pooled.average),
            sentence=gettext("The results are taken as one event, each weighted by its games."),
            formula=f"({weighted}) / {pooled.games} ≈ {pooled.average}",
            citation=step.citation,
        )
        yield _with_formula(step, rulebook, pooled, pooled.average, pooled.games)


def progress_sentence(games: int, needed: int) -> str:
    sentence = gettext("%(games)s of %(needed)s games towards a first rating.")
    return sentence % {"games": games, "needed": needed}


def _name(result: Performance, names: EventNames) -> str:
    return names.get(result.event) or gettext("Result of %(date)s") % {"date": day(result.end)}


def _with_formula(
    step: Step,
    rulebook: Rulebook,
    first: FirstRating | Pooled,
    base: int | None,
    games: int,
    dp_share: str = "",
) -> Step:
    """Adds to a first rating's step the formula that leads to it from `base`."""
    if first.percentage is None or first.dp is None:
        halves_in_a_point = WIN // rulebook.points_for_win
        bonus = hundredths(rulebook.first_bonus * halves_in_a_point)
        sentence = gettext("Each point above half the maximum adds %(bonus)s.") % {"bonus": bonus}
        gain = f"+ {bonus} × ({points(rulebook, first.halves)} − {points(rulebook, games)})"
    else:
        sentence = gettext(
            "The score is under half: for a share of %(share)s, table 1 gives dp = %(dp)s."
        )
        sentence %= {"share": share(first.percentage), "dp": signed(first.dp)}
        gain = plus_points(first.dp) + dp_share
    return step._replace(sentence=sentence, formula=f"{base} {gain} ≈ {first.rating}")
