"""Counts one system's year for every authority at once. `figures.py` defines each figure."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from statistics import median_low

import msgspec
from django.db.models import F
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import Authority
from common.db.bulk import fetch_rows
from common.db.snapshots import snapshot
from players.models import Player
from publication.sign_off import paths_up_from, publicity_of
from publication.statistics.ages import AGE_BANDS, CHILDREN, age_band
from rating_engine.cards import who_played
from rating_engine.values import FORFEIT, REMOVED
from ratings.models import Approval, RatingList, decode_event
from ratings.storage.homes import former_homes
from ratings.storage.lists import latest_revision, listed_entries
from ratings.systems import Calendar

EVENTS_TO_A_FETCH = 200


class AgeCount(msgspec.Struct, frozen=True):
    players: int = 0
    female: int = 0


class YearTotals(msgspec.Struct):
    """One year of one authority, with those below it."""

    tournaments: int = 0
    events: int = 0
    games: int = 0
    players: int = 0
    female: int = 0
    girls: int = 0
    rated: int = 0
    newcomers: int = 0
    lapses: int = 0
    on_time: int = 0
    late: int = 0
    days_to_report: int | None = None
    days_to_approve: int | None = None
    ages: dict[str, AgeCount] = {}  # A group with nobody in it is left out.


class TwoYears(msgspec.Struct, frozen=True):
    """A year's totals and those of the year before, each by the authority's key."""

    system: str
    year: int
    counted_at: datetime
    this_year: dict[int, YearTotals]
    last_year: dict[int, YearTotals]


class Activity(msgspec.Struct):
    """What some events add up to. A tournament or a player counts once, however often met."""

    tournaments: set[int] = set()
    players: set[int] = set()
    events: int = 0
    games: int = 0
    on_time: int = 0
    late: int = 0
    days_to_report: list[int] = []
    days_to_approve: list[int] = []

    def add(self, other: "Activity") -> None:
        self.tournaments |= other.tournaments
        self.players |= other.players
        self.events += other.events
        self.games += other.games
        self.on_time += other.on_time
        self.late += other.late
        self.days_to_report += other.days_to_report
        self.days_to_approve += other.days_to_approve


class CountedPlayer(msgspec.Struct, frozen=True, gc=False):
    home: int
    birth_year: int | None
    is_female: bool


def count_two_years(actor: Actor, system: str, year: int, signed_only: bool = False) -> TwoYears:
    """Counts a year and the one before. `signed_only` leaves out entries that are not public."""
    actor.require_officer(system, actor.authority_path)
    counted_at = timezone.now()
    with snapshot():
        census = Census(system, signed_only)
        return TwoYears(system, year, counted_at, census.count(year), census.count(year - 1))


class Census:
    """Reads the register and the tree of authorities once, for any number of years."""

    def __init__(self, system: str, signed_only: bool) -> None:
        self.calendar = Calendar(system)
        self.signed_only = signed_only
        self.paths = dict(Authority.objects.values_list("pk", "path"))
        self.keys = {path: key for key, path in self.paths.items()}
        records = fetch_rows(Player.objects.values_list("pk", "home", "birth_year", "sex"))
        self.players = {
            key: CountedPlayer(home, birth_year, sex == Player.Sex.FEMALE)
            for key, home, birth_year, sex in records
        }

    def count(self, year: int) -> dict[int, YearTotals]:
        totals: dict[int, YearTotals] = defaultdict(YearTotals)
        for authority, activity in self._activity(year).items():
            totals[authority] = self._totals_of(activity, year)

        lists = [each for each in self.calendar.lists if each.date.year <= year]
        for rating_list in lists:
            is_last = rating_list == lists[-1]
            was_calculated = rating_list.date.year == year and not rating_list.is_opening
            if not (is_last or was_calculated):
                continue
            for home, entries in self._count_entries(rating_list).items():
                for authority in self._up_from(home):
                    if was_calculated:
                        totals[authority].newcomers += entries["new"]
                        totals[authority].lapses += entries["removed"]
                    if is_last:
                        totals[authority].rated += entries["rated"]
        return dict(totals)

    def _up_from(self, authority: int) -> list[int]:
        return [self.keys[path] for path in paths_up_from(self.paths[authority])]

    def _activity(self, year: int) -> dict[int, Activity]:
        """Adds each of the year's events to its authority, and to those above."""
        by_authority: dict[int, Activity] = defaultdict(Activity)
        for own_authority, activity in self._events(year):
            for authority in self._up_from(own_authority):
                by_authority[authority].add(activity)
        return by_authority

    def _events(self, year: int) -> Iterator[tuple[int, Activity]]:
        """Yields each event's authority, and what the event adds."""
        approvals = Approval.objects.filter(system=self.calendar.system, end__year=year)
        rows = approvals.values(
            "event_json",
            "approved_at",
            authority=F("section__authority"),
            tournament=F("section__tournament"),
            submitted_at=F("section__tournament__first_submitted_at"),
        )
        for row in rows.iterator(EVENTS_TO_A_FETCH):
            event = decode_event(row["event_json"])
            played = who_played(event)
            entrants = [entrant for entrant in event.entrants if entrant.no in played]
            received = timezone.localdate(row["submitted_at"] or row["approved_at"])
            due = self.calendar.timeline.on(event.start).due_date(event.end)
            activity = Activity(
                tournaments={row["tournament"]},
                players={each.player for each in entrants if each.player},
                events=1,
                games=sum(game.excluded != FORFEIT for game in event.games),
                on_time=int(due is not None and received <= due),
                late=int(due is not None and received > due),
                # A tournament's clock stops with its first report, which may be another section's.
                days_to_report=[max((received - event.end).days, 0)],
                days_to_approve=[(timezone.localdate(row["approved_at"]) - received).days],
            )
            yield row["authority"], activity

    def _totals_of(self, activity: Activity, year: int) -> YearTotals:
        everyone: Counter[str] = Counter()
        female: Counter[str] = Counter()
        for key in activity.players:
            player = self.players[key]
            band = age_band(player.birth_year, year)
            everyone[band] += 1
            female[band] += player.is_female
        return YearTotals(
            tournaments=len(activity.tournaments),
            events=activity.events,
            games=activity.games,
            players=len(activity.players),
            female=female.total(),
            girls=sum(female[band] for band in CHILDREN),
            on_time=activity.on_time,
            late=activity.late,
            days_to_report=median_low(activity.days_to_report),
            days_to_approve=median_low(activity.days_to_approve),
            ages={
                band: AgeCount(everyone[band], female[band]) for band in AGE_BANDS if everyone[band]
            },
        )

    def _count_entries(self, rating_list: RatingList) -> dict[int, Counter[str]]:
        """Counts a list's `rated`, `new` and `removed` entries, by their homes on it (G21)."""
        publicity = publicity_of([rating_list])[rating_list]
        leaves_some_out = self.signed_only and not publicity.is_whole
        homes = former_homes(rating_list)
        entries = listed_entries(latest_revision(rating_list))
        counts: dict[int, Counter[str]] = defaultdict(Counter)
        rows = fetch_rows(entries.values_list("player", "status", "rating", "previous"))
        for player, status, rating, previous in rows:
            home = homes.get(player) or self.players[player].home
            if leaves_some_out and not publicity.shows(self.paths[home], rating):
                continue
            if status == REMOVED:
                counts[home]["removed"] += 1
                continue
            counts[home]["rated"] += 1
            if previous is None:
                counts[home]["new"] += 1
        return counts
