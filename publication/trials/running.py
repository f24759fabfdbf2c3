"""Runs a system's past under other values. It takes no lock, and stores nothing."""

from collections import defaultdict
from typing import NamedTuple

from accounts.actors import Actor
from accounts.models import Permission
from common.db.bulk import fetch_rows
from common.db.snapshots import snapshot
from common.findings import Refusal, text
from players.models import Player
from publication.corrections.amendments import ValuesRefused, amended_timeline
from publication.corrections.outcomes import corrected_entries
from publication.corrections.requests import Amend
from publication.trials.effects import ListEffect, effect_on
from publication.trials.scores import RatedUnder, TrialScore
from rating_engine.values import Entries, Result
from ratings.models import Approval, RatingList, decode_event
from ratings.replay.history import Progress
from ratings.replay.whole_history import recalculate_history
from ratings.storage.lists import changes_between, latest_revision, read_entries
from ratings.storage.results import read_stored
from ratings.storage.tally import visible_changes
from ratings.systems import Calendar

LIST_MONTHS = "list_months"


class Trial(NamedTuple):
    request: Amend
    effect: ListEffect  # On the latest list.
    years: dict[int, TrialScore]  # By the year in which an event began, oldest first.

    @property
    def total(self) -> TrialScore:
        return sum(self.years.values(), TrialScore())


def trial_calendar(office: Calendar, request: Amend) -> Calendar:
    """Returns the system's lists under the tried values, or refuses a trial that cannot be run."""
    if LIST_MONTHS in request.values:
        message = text(
            "A trial keeps the dates of the issued lists, so it cannot try other months."
        )
        raise ValuesRefused(message, [LIST_MONTHS])
    timeline = amended_timeline(office, request)
    if office.latest is None or office.latest.is_opening:
        raise Refusal(text("This system has issued no list yet, so it has no past to try."))
    if request.first_day > office.latest.date:
        message = text(
            "A trial must start by the latest list, which is dated %(date)s.",
            date=office.latest.date,
        )
        raise Refusal(message)
    return Calendar(office.system, timeline)


def run_trial(actor: Actor, request: Amend, progress: Progress | None = None) -> Trial:
    """Returns what the latest list would be under an amendment, and how well it predicts games."""
    actor.require(Permission.APPROVAL, request.system)
    with snapshot():
        office = Calendar(request.system)
        tried = trial_calendar(office, request)
        years: dict[int, TrialScore] = defaultdict(TrialScore)
        lists_in_all = sum(each.date >= request.first_day for each in tried.lists)
        for done, recalculated in enumerate(recalculate_history(tried, request.first_day)):
            if progress:
                progress(done, lists_in_all)
            _score(years, recalculated.results, office, tried, request)
            if recalculated.rating_list and recalculated.rating_list == tried.latest:
                effect = _compare(recalculated.rating_list, recalculated.entries)
    scored = {year: years[year] for year in sorted(years) if years[year].present.games}
    return Trial(request, effect, scored)


def _score(
    years: dict[int, TrialScore],
    results: dict[int, list[Result]],
    office: Calendar,
    tried: Calendar,
    request: Amend,
) -> None:
    """Adds one period's games to their years. The office's own results are the stored ones."""
    stored = read_stored(results)
    approvals = Approval.objects.filter(pk__among=results)
    for key, event_json in fetch_rows(approvals.values_list("pk", "event_json")):
        event = decode_event(event_json)
        if event.start >= request.first_day:
            own_results = [row.result for row in stored[key].values()]
            years[event.start.year].add_event(
                event,
                present=RatedUnder(office.timeline, own_results),
                tried=RatedUnder(tried.timeline, results[key]),
            )


def _compare(rating_list: RatingList, entries: Entries) -> ListEffect:
    changes = visible_changes(changes_between(read_entries(rating_list), entries))
    numbers = dict(fetch_rows(Player.objects.filter(pk__among=changes).values_list("pk", "number")))
    return effect_on(latest_revision(rating_list), corrected_entries(changes, numbers))
