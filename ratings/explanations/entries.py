"""The working of one player's entry on one list."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.utils.translation import gettext

from common.templatetags.office import DASH, day, signed_hundredths
from rating_engine.adjustments import ADJUSTED
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import Timeline
from rating_engine.values import INACTIVE, REMOVED, PlayerEntry, Working
from ratings.careers import PlayedEvent
from ratings.explanations.figures import plus_hundredths
from ratings.explanations.first_ratings import EventNames, pooled_steps, progress_sentence
from ratings.explanations.results import summary_of
from ratings.explanations.steps import Explanation, Step, cite, step_for, withheld_sentence


def explain_entry(
    timeline: Timeline,
    entry: PlayerEntry,
    list_date: date,
    events: Sequence[PlayedEvent] = (),
    withheld: bool = False,
) -> Explanation:
    """Explains an entry. `events` may be all of the player's.

    Set `withheld` if this rating, or the one before, is not public (rules L5).
    """
    system = timeline.system
    if withheld:
        return Explanation(system, withheld_sentence())
    rulebook = timeline.on(list_date)
    working = entry.working
    steps: list[Step] = []
    if working and working.pooled:
        names: EventNames = {played.turn.event: played.turn.name for played in events}
        steps += pooled_steps(rulebook, working.pooled, names)
        if working.start is None and working.pooled.rating is not None:
            steps.append(step_for(rulebook, "pooled-too-low", gettext("Not yet listed")))
    elif working and working.start is not None:
        counted = [played for played in events if _counts_on(played, list_date)]
        steps += _sum_steps(timeline, rulebook, working, counted)

    if working and working.adjustment:
        label = gettext("Decision of the national office")
        figure = working.adjustment.rating or gettext("Removed")
        steps.append(Step(label, str(figure), citation=cite(rulebook, ADJUSTED)))

    rule = "" if entry.rule == ADJUSTED else entry.rule
    rule = rule or ("inactive" if entry.status == INACTIVE else "")
    if rule in ("idle", "inactive"):
        steps.append(Step(gettext("Last played"), day(entry.last_played)))
    if rule:
        steps.append(step_for(rulebook, rule, gettext("On this list"), entry.rating or DASH))
    return Explanation(system, _summary(rulebook, entry), steps, day=list_date)


def _counts_on(played: PlayedEvent, list_date: date) -> bool:
    """Tells whether a list counts an event. An expected list takes in every pending one."""
    due = played.turn.list_date
    return played.result.kept and (due == list_date or (played.pending and due < list_date))


def _sum_steps(
    timeline: Timeline, rulebook: Rulebook, working: Working, events: Sequence[PlayedEvent]
) -> Iterator[Step]:
    """Yields Ro, each event's change, and Rn. `rulebook` is the list's own."""
    if working.origin == "list":
        yield Step(gettext("Previous rating (Ro)"), str(working.start))
    else:
        yield step_for(rulebook, working.origin, gettext("Starting rating (Ro)"), working.start)
    for played in events:
        yield Step(
            label=played.turn.name,
            figure=signed_hundredths(played.result.change),
            sentence=summary_of(timeline.on(played.turn.start), played.result),
            event=played.turn.event,
        )
    if events or working.change:
        yield _new_rating_step(rulebook, working, events)


def _new_rating_step(rulebook: Rulebook, working: Working, events: Sequence[PlayedEvent]) -> Step:
    changes = [played.result.rating_change for played in events if played.result.rating_change]
    if changes and all(change.unrounded is not None for change in changes):
        sentence = gettext("Each event's change is already rounded, so they are only added up.")
        code = "event-rounding"
    else:
        sentence = gettext("The period's changes are added up and rounded once; a half goes up.")
        code = "rounding"
    return Step(
        label=gettext("New rating (Rn)"),
        figure=str(working.rounded),
        sentence=sentence,
        formula=f"{working.start} {plus_hundredths(working.change)} ≈ {working.rounded}",
        citation=cite(rulebook, code),
    )


def _summary(rulebook: Rulebook, entry: PlayerEntry) -> str:
    if entry.status == REMOVED and entry.rule == ADJUSTED:
        return gettext("The national office decided to remove the rating.")
    if entry.status == REMOVED:
        return gettext("This list removed the rating.")
    if entry.rating is None:
        games = sum(result.games for result in entry.memory.pool)
        if 0 < games < rulebook.first_games:
            return progress_sentence(games, rulebook.first_games)
        return gettext("Not rated on this list.")
    figures = {"rating": entry.rating, "previous": entry.previous}
    if entry.rule == "opening":
        return gettext("%(rating)s, from the opening list.") % figures
    adjustment = entry.working.adjustment if entry.working else None
    if adjustment and adjustment.rating == entry.rating:
        return gettext("%(rating)s, by a decision of the national office.") % figures
    if entry.previous is None:
        return gettext("New on this list, at %(rating)s.") % figures
    if entry.rating != entry.previous:
        return gettext("From %(previous)s to %(rating)s.") % figures
    if entry.working and entry.working.games:
        return gettext("Unchanged at %(rating)s.") % figures
    return gettext("Unchanged at %(rating)s: no game counted in this period.") % figures
