"""Compares their list with ours, and looks for what accounts for the differences."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from datetime import date
from hashlib import sha256
from typing import NamedTuple

import msgspec
from django.db.models import Count, Max
from django.utils import timezone

from common.db.bulk import fetch_rows
from common.db.snapshots import snapshot
from common.findings import Finding, Refusal, Text, text
from players.merged import kept_ids
from players.models import Player
from publication.corrections.requests import Adjust
from publication.models import Correction
from publication.parallel.event_hints import (
    EventHint,
    Gaps,
    SuspectEvent,
    find_event_hints,
)
from publication.parallel.readings import ReadingSearch, fit_of, ratings_of, search_readings
from publication.parallel.their_list import TheirList, TheirRow, place_rows
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import BEGINNING, DatedValues, Timeline
from rating_engine.values import Entries, PlayerEntry, Result
from ratings.models import Approval, RatingList
from ratings.replay.loaded_history import LoadedHistory, RatedPeriod, dates_through_today
from ratings.systems import Calendar


class RatingDifference(NamedTuple):
    """A player whom the two lists rate differently, or whom only one of them rates."""

    number: str | None
    theirs: int | None
    ours: int | None = None
    player: int | None = None  # None for someone who is not in the register.
    given_name: str = ""  # The file's, for someone who is not in the register.
    entry: PlayerEntry | None = None
    results: Mapping[int, Result] = {}  # By event, for those that this list counts.
    is_overruled: bool = False  # The list's own tests would not let their figure stand (V5).

    @property
    def gap(self) -> int | None:
        return self.theirs - self.ours if self.theirs and self.ours else None


class SuggestedReadings(NamedTuple):
    values: dict[str, str]  # To amend from the beginning.
    compared: int
    equal: int
    settled: frozenset[int]  # The players who differ now, and would then agree.
    unsettled: int  # How many agree now, and would then differ.


class ListComparison(NamedTuple):
    system: str
    date: date
    is_issued: bool
    compared: int
    differences: list[RatingDifference]  # By number, and last those who are not in the register.
    suggestions: list[SuggestedReadings]
    tried: int  # Of the `possible` combinations of other readings.
    possible: int
    hints: list[EventHint]
    notes: list[Finding]  # On the file.
    misnamed: set[str]  # The numbers that have another name in the file.

    @property
    def equal(self) -> int:
        return self.compared - len(self.differences)

    @property
    def summary(self) -> Text:
        counts = {"equal": f"{self.equal:,}", "compared": f"{self.compared:,}"}
        if self.differences:
            return text("%(equal)s of %(compared)s agree", **counts)
        return text("All %(compared)s agree", **counts)

    @property
    def token(self) -> str:
        """A digest of the figures, by which an officer adopts exactly those that were shown."""
        figures = [[each.number, each.theirs, each.ours] for each in self.differences]
        readings = [each.values for each in self.suggestions]
        return sha256(msgspec.json.encode([self.compared, figures, readings])).hexdigest()

    def as_adjustment(self) -> Adjust:
        """Returns the request that gives every registered player their figure, if it can stand."""
        adopted = {
            each.number: each.theirs
            for each in self.differences
            if each.number and each.player and not each.is_overruled
            if each.number not in self.misnamed
        }
        return Adjust(
            self.system,
            self.date,
            ratings={number: rating for number, rating in adopted.items() if rating},
            removed=[number for number, rating in adopted.items() if not rating],
        )


def require_comparable(calendar: Calendar, day: date) -> None:
    """Refuses a date that is not that of a list, issued or due."""
    dates = dates_through_today(calendar)
    if not dates:
        raise Refusal(text("This system has no list to compare with yet."))
    if day not in dates:
        message = text(
            "No list of %(date)s is issued or due. The nearest is dated %(nearest)s.",
            date=day,
            nearest=min(dates, key=lambda each: abs(each - day)),
        )
        raise Refusal(message)


def history_stamp(system: str) -> str:
    """Returns a stamp that changes whenever a comparison might, and seldom otherwise."""
    parts = [
        timezone.localdate(),
        Correction.objects.aggregate(Max("pk")),
        Player.objects.aggregate(Max("pk")),
        Approval.objects.filter(system=system).aggregate(Count("pk")),
        list(RatingList.objects.filter(system=system).order_by("date").values_list("pk", "date")),
    ]
    return repr(parts)


def compare_list(their_list: TheirList, progress: Callable[[int, int], None]) -> ListComparison:
    """Compares with our list of that date: as issued, or as it would be issued now."""
    day = their_list.date
    with snapshot():
        calendar = Calendar(their_list.system)
        require_comparable(calendar, day)
        history = LoadedHistory(calendar, day)
        their_rows, unknown = place_rows(their_list.rows)
    last = history.last_period(calendar.timeline)
    theirs = {player: row.rating for player, row in their_rows.items()}
    fit = fit_of(ratings_of(last.entries), theirs)
    search = search_readings(history, calendar.timeline, theirs, fit, progress)
    suggestions = _suggestions(search, fit.differing, unknown=len(unknown))

    differences = _differences(fit.differing, theirs, last, calendar.timeline.on(day), day)
    differences += [
        RatingDifference(row.number, theirs=row.rating, given_name=row.name) for row in unknown
    ]
    # Events are looked for under the best readings, so that one cause does not hide the other.
    timeline = calendar.timeline
    if suggestions:
        timeline = timeline.amended(DatedValues(BEGINNING, suggestions[0].values))
    hints = _hints(history, timeline, their_rows) if fit.differing else []
    return ListComparison(
        system=calendar.system,
        date=day,
        is_issued=calendar.is_issued(day),
        compared=fit.compared + len(unknown),
        differences=differences,
        suggestions=suggestions,
        tried=search.tried,
        possible=search.possible,
        hints=hints,
        notes=their_list.notes,
        misnamed=their_list.misnamed | _kept_numbers(their_list.misnamed),
    )


def _kept_numbers(numbers: set[str]) -> set[str]:
    """Returns the numbers of the records into which any of these were merged."""
    records = Player.objects.filter(number__among=numbers).values_list("pk", flat=True)
    kept = Player.objects.filter(pk__among=set(kept_ids(list(records)).values()))
    return set(kept.values_list("number", flat=True))


def _suggestions(
    search: ReadingSearch, differing: frozenset[int], unknown: int
) -> list[SuggestedReadings]:
    return [
        SuggestedReadings(
            values=dict(sorted(combination)),
            compared=fit.compared + unknown,
            equal=fit.compared - len(fit.differing),
            settled=differing - fit.differing,
            unsettled=len(fit.differing - differing),
        )
        for combination, fit in search.helpful.items()
    ]


def _differences(
    players: Collection[int],
    theirs: Mapping[int, int],
    last: RatedPeriod,
    rulebook: Rulebook,
    day: date,
) -> list[RatingDifference]:
    results: dict[int, dict[int, Result]] = defaultdict(dict)
    for event, event_results in last.results.items():
        for result in event_results:
            if result.player and result.player in players:
                results[result.player][event] = result

    differences = []
    records = Player.objects.filter(pk__among=players).values_list("number", "pk", "sex")
    for number, player, sex in sorted(fetch_rows(records)):
        entry = last.entries.get(player)
        rating = theirs.get(player)
        female = entry.female if entry else sex == Player.Sex.FEMALE
        last_played = entry.last_played if entry else day
        stands = rating is None or rulebook.judge(rating, female, last_played, day).rating == rating
        difference = RatingDifference(
            number,
            theirs=rating,
            ours=entry.rating if entry else None,
            player=player,
            entry=entry,
            results=results[player],
            is_overruled=not stands,
        )
        differences.append(difference)
    return differences


def _hints(
    history: LoadedHistory, timeline: Timeline, rows: Mapping[int, TheirRow]
) -> list[EventHint]:
    theirs = {player: row.rating for player, row in rows.items()}

    def gaps_from(entries: Entries) -> Gaps:
        ratings = ratings_of(entries)
        gaps: dict[int, int | None] = dict.fromkeys(fit_of(ratings, theirs).differing)
        for player in gaps.keys() & theirs.keys() & ratings.keys():
            gaps[player] = theirs[player] - ratings[player]
        return gaps

    def gaps_if(suspect: SuspectEvent) -> Gaps:
        return gaps_from(history.last_period(timeline, {suspect.event: suspect.times}).entries)

    changes = {}
    for period in history.rate(timeline):
        ours = period.entries
        for event, results in period.results.items():
            changes[event] = {each.player: each.change or 0 for each in results if each.player}
    gaps = gaps_from(ours)
    later_games = {}
    for player in gaps.keys() & rows.keys() & ours.keys():
        last_played = rows[player].last_played
        if last_played and last_played > ours[player].last_played:
            later_games[player] = last_played
    return find_event_hints(changes, gaps, gaps_if, later_games)
