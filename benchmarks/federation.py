"""A seeded, invented federation of any size, loaded through the office's own actions.

Every player is on the amateur list, so that it has as many rows as the register. The other systems
share a tenth of the players. There are five games to a player, over two years, in events of 6 to
1,000. The last amateur list is left to be issued, with its events pending.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from typing import NamedTuple

from django.db import transaction

from accounts.actors import COMMAND_LINE, Actor
from accounts.models import Authority, User
from benchmarks.specs import (
    AMATEUR,
    ISSUED_THROUGH,
    LARGEST_EVENT,
    LOCAL,
    NEXT_LIST,
    Figures,
    run_option,
)
from benchmarks.timing import run_command, seconds_for
from operations.demo.games import invent_report
from operations.demo.people import InventedPlayer, invent_player
from players.register import register_players
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.models import RatingList
from ratings.opening.loading import OpeningRow, open_system
from tournaments.models import Submission
from tournaments.report import Reading, Report
from tournaments.submissions.drafts import start_draft
from tournaments.submissions.submitting import submit


class SystemPlan(NamedTuple):
    share_of_players: float
    share_of_games: float
    usual_rating: int


SYSTEM_PLANS = {
    AMATEUR: SystemPlan(share_of_players=1.0, share_of_games=0.8, usual_rating=1600),
    LOCAL: SystemPlan(share_of_players=0.06, share_of_games=0.1, usual_rating=1300),
    "draughts-100": SystemPlan(share_of_players=0.025, share_of_games=0.06, usual_rating=2250),
    "draughts-64": SystemPlan(share_of_players=0.015, share_of_games=0.04, usual_rating=2250),
}
OPENING_LIST = date(2023, 2, 1)
GAMES_PER_PLAYER = 5
PLAYERS_PER_WAITING_REPORT = 2000
SMALLEST_EVENT = 6
PLAYERS_PER_ENTRANT = 3  # An event takes at most a third of the players that it draws on.
NEWCOMER_SHARE = 0.03  # Of a system's players, those who are not on its opening list.
IDLE_SHARE = 0.01  # Of an opening list, those whose last game was up to two years before it.
NATIONWIDE_SHARE = 0.1  # Of the events, those that draw on every province.
KEEN_WEIGHT = 12  # One player in five is keen, and this many times as likely to enter.


def time_loading() -> Figures:
    """Fills the empty office that this process runs in."""
    federation = InventedFederation(size=run_option("players"), seed=run_option("seed"))
    return Figures(cold=seconds_for(federation.load))


class InventedFederation:
    def __init__(self, size: int, seed: int) -> None:
        self.random = Random(seed)
        self.size = size
        provinces = list(Authority.objects.filter(level="province").order_by("pk"))
        weights = [1 / (place + 5) for place in range(len(provinces))]
        homes = self.random.choices(provinces, weights, k=size)
        self.people = [
            invent_player(self.random, f"{number:07}", home, ISSUED_THROUGH.year, 0)
            for number, home in enumerate(homes, 1)
        ]

    def load(self) -> None:
        register_players(COMMAND_LINE, [person.record for person in self.people])
        for system, plan in SYSTEM_PLANS.items():
            self._load_system(system, plan)
        for rating_list in RatingList.objects.filter(system=LOCAL).order_by("date"):
            run_command("sign_off", "--date", rating_list.date)
        national = Authority.objects.get(path="")
        for role in ("arbiter", "officer"):
            User.objects.create_user(role, role=role, authority=national, systems=[*SYSTEM_PLANS])
        self._fill_inbox()

    def _load_system(self, system: str, plan: SystemPlan) -> None:
        players = round(self.size * plan.share_of_players)
        people = self.random.sample(self.people, max(players, SMALLEST_EVENT * PLAYERS_PER_ENTRANT))
        rows = list(self._opening_rows(people, plan.usual_rating))
        open_system(COMMAND_LINE, system, OPENING_LIST, rows)

        games = round(self.size * GAMES_PER_PLAYER * plan.share_of_games)
        published_through = OPENING_LIST
        for report in self._reports(system, people, games):
            month = report.end.replace(day=1)  # Every list is dated the first of a month.
            if month > published_through:
                run_command("publish", "--system", system, "--through", month)
                published_through = month
            with transaction.atomic():
                approve_waiving_breaches(submit_report(COMMAND_LINE, report))
        run_command("publish", "--system", system, "--through", ISSUED_THROUGH)

    def _fill_inbox(self) -> None:
        """Leaves reports waiting for approval, in proportion to the office's size."""
        arbiter = Actor.of(User.objects.get(username="arbiter"))
        for number in range(max(self.size // PLAYERS_PER_WAITING_REPORT, 1)):
            people = self.random.sample(self.people, 40)
            name = f"待审比赛{number}（虚构）"
            report = invent_event(
                self.random, people, system=AMATEUR, start=ISSUED_THROUGH, name=name
            )
            submit_report(arbiter, report)

    def _opening_rows(
        self, people: list[InventedPlayer], usual_rating: int
    ) -> Iterator[OpeningRow]:
        newcomers = round(len(people) * NEWCOMER_SHARE)
        for person in people[newcomers:]:
            idle_days = self.random.randrange(700) if self.random.random() < IDLE_SHARE else 0
            yield OpeningRow(
                player=person.record.pk,
                female=person.record.sex == "F",
                rating=usual_rating + person.strength,
                games=self.random.randrange(5, 150),
                last_played=OPENING_LIST - timedelta(days=idle_days),
            )

    def _reports(
        self, system: str, people: list[InventedPlayer], total_games: int
    ) -> Iterator[Report]:
        """Yields reports in order of date, until they hold `total_games` games."""
        by_province = defaultdict(list)
        for person in people:
            by_province[person.record.home_id].append(person)
        nation = PlayerPool(people)
        provinces = [PlayerPool(residents) for residents in by_province.values()]
        populations = [len(province.people) for province in provinces]
        days = (NEXT_LIST - OPENING_LIST).days - 6  # The last event must end before that list.

        games = 0
        number = 0
        while games < total_games:
            number += 1
            size = max(round(self.random.lognormvariate(3.7, 0.95)), SMALLEST_EVENT)
            size = min(size, LARGEST_EVENT, nation.largest_event)
            [pool] = self.random.choices(provinces, populations)
            if self.random.random() < NATIONWIDE_SHARE or size > pool.largest_event:
                pool = nation
            report = invent_event(
                self.random,
                pool.draw(self.random, size),
                system=system,
                start=OPENING_LIST + timedelta(days=days * games // total_games),
                name=f"第{number}届公开赛（虚构）",
            )
            games += len(report.games)
            yield report


class PlayerPool:
    """The players from whom an event's entrants are drawn."""

    def __init__(self, people: list[InventedPlayer]) -> None:
        self.people = people
        self.largest_event = len(people) // PLAYERS_PER_ENTRANT
        weights = [KEEN_WEIGHT if place % 5 == 0 else 1 for place in range(len(people))]
        self.cumulative_weights = list(accumulate(weights))

    def draw(self, random: Random, size: int) -> list[InventedPlayer]:
        drawn: dict[int, InventedPlayer] = {}
        while len(drawn) < size:
            missing = size - len(drawn)
            chosen = random.choices(self.people, cum_weights=self.cumulative_weights, k=missing)
            drawn |= {person.record.pk: person for person in chosen}
        return list(drawn.values())


def invent_event(
    random: Random, people: list[InventedPlayer], *, system: str, start: date, name: str
) -> Report:
    return invent_report(
        random,
        people,
        system=system,
        name=name,
        start=start,
        end=start + timedelta(days=4),
        level="city" if system == LOCAL else "national",
        format="round-robin" if len(people) <= 12 else "swiss",
        rounds=11 if len(people) >= 100 else 9,
    )


def submit_report(actor: Actor, report: Report) -> Submission:
    submission = start_draft(actor, Reading(report))
    submit(actor, submission)
    return submission


def approve_waiving_breaches(submission: Submission) -> None:
    approve(COMMAND_LINE, submission, Decisions(waive="invented"))
