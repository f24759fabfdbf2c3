"""The working of one player's entry on one list."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.utils.translation import gettext

from common.templatetags.office import DASH, day, signed_hundredths
from rating_engine import RULEBOOKS
from rating_engine.rulebook import Rulebook
from rating_engine.values import INACTIVE, REMOVED, PlayerEntry, Working
from ratings.careers import PlayedEvent
from ratings.explanations.first_ratings import pooled_steps, progress_sentence
from ratings.explanations.results import summary_of
from ratings.explanations.steps import Explanation, Step, because, cite, term, withheld_sentence


def explain_entry(
    system: str,
    standing: PlayerEntry,
    list_date: date,
    events: Sequence[PlayedEvent] = (),
    withheld: bool = False,
) -> Explanation:
    """`events` may be all of the player's. Withhold it if this rating, or the one before, is not public (rules L5)."""
    if withheld:
        return Explanation(system, withheld_sentence())
    rulebook, working = RULEBOOKS[system], standing.working
    steps: list[Step] = []
    if working and working.pooled:
        steps += pooled_steps(
            rulebook, working.pooled, {each.approval.pk: each.approval.name for each in events}
        )
    if working and working.start is not None:
        if not working.pooled:
            steps += _sum_steps(
                rulebook, working, [each for each in events if _counts_on(each, list_date)]
            )
    elif working and working.pooled and working.pooled.rating is not None:
        steps.append(because(rulebook, "pooled-too-low", gettext("Not yet listed")))
    if rule := standing.rule or ("inactive" if standing.status == INACTIVE else ""):
        if rule in ("idle", "inactive"):
            steps.append(Step(gettext("Last played"), day(standing.last_played)))
        steps.append(because(rulebook, rule, gettext("On this list"), standing.rating or DASH))
    return Explanation(system, _summary(rulebook, standing), steps)


def _counts_on(played: PlayedEvent, list_date: date) -> bool:
    """An expected entry takes in every pending event, even one that is due on an earlier list."""
    due = played.approval.list_date
    return played.result.kept and (due == list_date or (played.pending and due < list_date))


def _sum_steps(
    rulebook: Rulebook, working: Working, events: Sequence[PlayedEvent]
) -> Iterator[Step]:
    if working.origin == "list":
        yield Step(gettext("Previous rating (Ro)"), str(working.start))
    else:
        yield because(rulebook, working.origin, gettext("Starting rating (Ro)"), working.start)
    for approval, result, *_ in events:
        yield Step(
            approval.name,
            signed_hundredths(result.change),
            summary_of(rulebook, result),
            event=approval.pk,
        )
    if events or working.change:
        sentence = gettext("The period's changes are added up and rounded once; a half goes up.")
        formula = f"{working.start} {term(working.change, 1)} ≈ {working.rounded}"
        yield Step(
            gettext("New rating (Rn)"),
            str(working.rounded),
            sentence,
            formula,
            cite(rulebook, "rounding"),
        )


def _summary(rulebook: Rulebook, standing: PlayerEntry) -> str:
    figures = {"rating": standing.rating, "previous": standing.previous}
    if standing.status == REMOVED:
        return gettext("This list removed the rating.")
    if standing.rating is None:
        games = sum(each.games for each in standing.memory.pool)
        if 0 < games < rulebook.first_rating_games:
            return progress_sentence(games, rulebook.first_rating_games)
        return gettext("Not rated on this list.")
    if standing.rule == "opening":
        return gettext("%(rating)s, from the opening list.") % figures
    if standing.previous is None:
        return gettext("New on this list, at %(rating)s.") % figures
    if standing.rating != standing.previous:
        return gettext("From %(previous)s to %(rating)s.") % figures
    if standing.working and standing.working.games:
        return gettext("Unchanged at %(rating)s.") % figures
    return gettext("Unchanged at %(rating)s: no game counted in this period.") % figures
