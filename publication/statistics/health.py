"""Measures the health of a system's ratings: how well they predict games, and how they drift."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime

import msgspec
from django.utils import timezone

from accounts.actors import Actor
from common.batches import in_batches
from common.db.bulk import fetch_rows
from common.db.snapshots import snapshot
from common.tasks.progress import report_progress
from players.models import Player
from publication.statistics.ages import age_band
from rating_engine.predictions import PredictedGame, entry_ratings, predict
from rating_engine.values import ACTIVE
from ratings.models import Approval, RatingList
from ratings.storage.lists import latest_revision, listed_entries
from ratings.storage.results import read_stored
from ratings.systems import Calendar

GAP_STEP = 50
WIDEST_GAP = 500  # This band has every wider gap too.
WHOLE_POINT = 100  # In hundredths.
EVENTS_TO_A_BATCH = 100
EVERY_AGE = "all"


class GapScores(msgspec.Struct):
    """Some games from the higher-rated player's side. Scores are totals, in hundredths."""

    games: int = 0
    expected: int = 0
    scored: int = 0
    squared_errors: int = 0

    def add(self, prediction: PredictedGame) -> None:
        expected = prediction.expected
        scored = prediction.scored
        if prediction.difference < 0:
            expected = WHOLE_POINT - expected
            scored = WHOLE_POINT - scored
        self.games += 1
        self.expected += expected
        self.scored += scored
        self.squared_errors += (scored - expected) ** 2

    def __add__(self, other: "GapScores") -> "GapScores":
        return GapScores(
            games=self.games + other.games,
            expected=self.expected + other.expected,
            scored=self.scored + other.scored,
            squared_errors=self.squared_errors + other.squared_errors,
        )

    @property
    def is_beyond_chance(self) -> bool:
        """Whether the score is over two standard errors from what was expected."""
        return (self.scored - self.expected) ** 2 > 4 * self.squared_errors


class PoolTotals(msgspec.Struct):
    """Some of one list's active players."""

    players: int = 0
    ratings: int = 0
    stayed: int = 0  # Those who were active on the earlier list too.
    change: int = 0  # Theirs, since then.


class RatingHealth(msgspec.Struct, frozen=True):
    system: str
    counted_at: datetime
    by_gap: dict[int, GapScores]  # By the lowest difference in the band.
    by_year: dict[int, GapScores]
    pools: dict[date, dict[str, PoolTotals]]  # By list, oldest first, and then by age group.


def measure_health(actor: Actor, system: str) -> RatingHealth:
    """Measures a system's whole history. It includes unsigned ratings, so it is national work."""
    actor.require_officer(system)
    counted_at = timezone.now()
    by_gap: dict[int, GapScores] = defaultdict(GapScores)
    by_year: dict[int, GapScores] = defaultdict(GapScores)
    with snapshot():
        calendar = Calendar(system)
        for year, predictions in _predictions(calendar):
            for prediction in predictions:
                gap = min(abs(prediction.difference), WIDEST_GAP)
                by_gap[gap - gap % GAP_STEP].add(prediction)
                by_year[year].add(prediction)
        pools = _pools(calendar)
    return RatingHealth(system, counted_at, dict(by_gap), dict(by_year), pools)


def _predictions(calendar: Calendar) -> Iterator[tuple[int, Iterator[PredictedGame]]]:
    """Yields the year in which each approved event ended, and its games' predictions."""
    approvals = Approval.objects.filter(system=calendar.system).only("event_json")
    total = approvals.count()
    batches = in_batches(approvals.iterator(EVENTS_TO_A_BATCH), EVENTS_TO_A_BATCH)
    for number, batch in enumerate(batches):
        report_progress(number * EVENTS_TO_A_BATCH, total)
        stored = read_stored([approval.pk for approval in batch])
        for approval in batch:
            event = approval.event
            ratings = entry_ratings(row.result for row in stored[approval.pk].values())
            cap = getattr(calendar.timeline.on(event.start).parameters, "cap", None)
            yield event.end.year, predict(event.games, ratings, cap)


def _pools(calendar: Calendar) -> dict[date, dict[str, PoolTotals]]:
    """Adds up the first list and each year's last, each beside the one before it."""
    last_of_year = {each.date.year: each for each in calendar.lists}
    birth_years = dict(fetch_rows(Player.objects.values_list("pk", "birth_year")))
    pools = {}
    earlier: dict[int, int] = {}
    for rating_list in dict.fromkeys([*calendar.lists[:1], *last_of_year.values()]):
        ratings = _active_ratings(rating_list)
        by_age: dict[str, PoolTotals] = defaultdict(PoolTotals)
        for player, rating in ratings.items():
            band = age_band(birth_years[player], rating_list.date.year)
            for pool in (by_age[EVERY_AGE], by_age[band]):
                pool.players += 1
                pool.ratings += rating
                if player in earlier:
                    pool.stayed += 1
                    pool.change += rating - earlier[player]
        pools[rating_list.date] = dict(by_age)
        earlier = ratings
    return pools


def _active_ratings(rating_list: RatingList) -> dict[int, int]:
    active = listed_entries(latest_revision(rating_list)).filter(status=ACTIVE)
    return dict(fetch_rows(active.values_list("player", "rating")))
