"""A seeded, invented federation of any size, loaded through the office's own actions.

Every player is on the amateur list, so that it has as many rows as the register; the other systems share a tenth of
them. There are five games to a player, over two years, in events of 6 to 1,000. One player in five is keen, and
plays most of them. The last amateur list is left to be issued, with its events pending.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import accumulate
from random import Random

from django.db import transaction

from accounts.actors import COMMAND_LINE, Actor
from accounts.models import Authority, User
from operations.demo.games import invent_report
from operations.demo.people import Person, invent_person
from players.register import register_players
from publication.issuing import issue_lists
from publication.sign_off import sign_off
from rating_engine import RULEBOOKS
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.opening.loading import OpeningRow, open_system
from ratings.replay.history import Progress
from ratings.systems import Calendar
from tournaments.report import Reading, Report
from tournaments.submissions.drafts import start_draft
from tournaments.submissions.submitting import submit

MAIN = "chess-amateur"
OPENING, LAST_ISSUED, LAST_DUE = date(2023, 2, 1), date(2025, 1, 1), date(2025, 2, 1)
GAMES_TO_A_PLAYER = 5
# The share of the register that is in each system, its share of the games, and its players' usual rating.
SYSTEMS = {
    MAIN: (1.0, 0.8, 1600),
    "chess-local": (0.06, 0.1, 1300),
    "draughts-100": (0.025, 0.06, 2250),
    "draughts-64": (0.015, 0.04, 2250),
}
PLAYERS_TO_A_WAITING_REPORT = 2000
NEWCOMERS = 0.03  # Of a system's players, those not on its opening list.


class Federation:
    def __init__(self, size: int, seed: int) -> None:
        self.random, self.size = Random(seed), size
        provinces = list(Authority.objects.filter(level="province").order_by("pk"))
        homes = self.random.choices(
            provinces, [1 / (place + 5) for place in range(len(provinces))], k=size
        )
        self.people = [
            invent_person(self.random, f"{n:07}", home, 2025, 0) for n, home in enumerate(homes, 1)
        ]

    def load(self, progress: Progress) -> None:
        register_players(COMMAND_LINE, [person.record for person in self.people])
        games, total = 0, self.size * GAMES_TO_A_PLAYER
        for system, (share, share_of_games, usual) in SYSTEMS.items():
            people = self.random.sample(self.people, round(self.size * share))
            open_system(COMMAND_LINE, system, OPENING, list(self._opening_rows(people, usual)))
            next_list = OPENING
            for report in self._reports(system, people, round(total * share_of_games)):
                if report.end >= next_list:
                    issue_lists(COMMAND_LINE, system, report.end)
                    next_list = RULEBOOKS[system].list_after(report.end)
                load_report(report)
                progress(games := games + len(report.games), total)
            issue_lists(COMMAND_LINE, system, LAST_ISSUED)
            for rating_list in Calendar(system).lists if RULEBOOKS[system].ceilings else ():
                sign_off(COMMAND_LINE, system, rating_list.date, Authority.objects.get(path=""))
        self._leave_work()

    def _leave_work(self) -> None:
        """Users, and an inbox that is as much fuller as the office is bigger."""
        national = Authority.objects.get(path="")
        for role in User.Role.values:
            User.objects.create_user(role, role=role, authority=national, systems=list(RULEBOOKS))
        arbiter = Actor.of(User.objects.get(username="arbiter"))
        for number in range(max(self.size // PLAYERS_TO_A_WAITING_REPORT, 1)):
            report = invent_event(
                self.random,
                MAIN,
                self.random.sample(self.people, 40),
                LAST_ISSUED,
                f"待审比赛{number}（虚构）",
            )
            submit(arbiter, start_draft(arbiter, Reading(report)))

    def _opening_rows(self, people: list[Person], usual: int) -> Iterator[OpeningRow]:
        for record, strength in people[round(len(people) * NEWCOMERS) :]:
            idle = self.random.randrange(700) if self.random.random() < 0.01 else 0
            games = self.random.randrange(5, 150)
            yield OpeningRow(
                record.pk, record.sex == "F", usual + strength, games, OPENING - timedelta(idle)
            )

    def _reports(self, system: str, people: list[Person], games: int) -> Iterator[Report]:
        """In order of date. Most draw on one province; one in ten, and any too big for its province, on all."""
        pools = defaultdict(list)
        for person in people:
            pools[person.record.home_id].append(person)
        fields = [_Field(each) for each in (people, *pools.values())]
        days, made, number = (LAST_DUE - OPENING).days - 6, 0, 0
        while made < games:
            size = min(max(round(self.random.lognormvariate(3.7, 0.95)), 6), 1000, len(people) // 3)
            field = self.random.choices(fields[1:], [len(each.people) for each in fields[1:]])[0]
            if self.random.random() < 0.1 or size > len(field.people) // 3:
                field = fields[0]
            start = OPENING + timedelta(days * made // games)
            report = invent_event(
                self.random,
                system,
                field.draw(self.random, size),
                start,
                f"第{(number := number + 1)}届公开赛（虚构）",
            )
            made += len(report.games)
            yield report


def invent_event(
    random: Random, system: str, people: list[Person], start: date, name: str
) -> Report:
    form = "round-robin" if len(people) <= 12 else "swiss"
    rounds = 11 if len(people) >= 100 else 9
    level = "city" if RULEBOOKS[system].ceilings else "national"
    facts = {
        "system": system,
        "name": name,
        "start": start,
        "end": start + timedelta(4),
        "level": level,
    }
    return invent_report(random, people, format=form, rounds=rounds, **facts)


class _Field:
    def __init__(self, people: list[Person]) -> None:
        self.people = people
        self.keenness = list(
            accumulate(12 if place % 5 == 0 else 1 for place in range(len(people)))
        )

    def draw(self, random: Random, size: int) -> list[Person]:
        drawn: dict[int, Person] = {}
        while len(drawn) < size:
            chosen = random.choices(self.people, cum_weights=self.keenness, k=size - len(drawn))
            drawn |= {person.record.pk: person for person in chosen}
        return list(drawn.values())


@transaction.atomic
def load_report(report: Report) -> None:
    draft = start_draft(COMMAND_LINE, Reading(report))
    submit(COMMAND_LINE, draft)
    approve(COMMAND_LINE, draft, Decisions(waive="invented"))
