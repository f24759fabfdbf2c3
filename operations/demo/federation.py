"""Fills an empty office with three years of an invented federation, through the actions that its users would take."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.actors import COMMAND_LINE, Actor
from accounts.authorities import AuthorityTree
from accounts.models import Notice, User
from accounts.notices import mark_read
from operations.demo.games import invent_report
from operations.demo.people import Person, invent_person
from players.register import register_players
from publication.corrections.applying import apply_correction
from publication.corrections.requests import Replace
from publication.issuing import issue_lists, set_live
from publication.queries import send_query
from publication.sign_off import sign_off
from rating_engine import RULEBOOKS
from rating_engine.rulebook import Rulebook
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.approval.review import standing_decisions
from ratings.models import Approval
from ratings.opening.loading import OpeningRow, open_system
from ratings.systems import Calendar
from tournaments.models import Submission
from tournaments.report import Reading, Report
from tournaments.submissions.announcing import announce
from tournaments.submissions.drafts import OriginalFile, copy_version, edit_draft, start_draft
from tournaments.submissions.submitting import record_fee, submit

YEARS = 3
HOMES = (
    "广东/深圳/南山",
    "广东/深圳",
    "广东/广州",
    "北京",
    "上海",
    "浙江/杭州",
    "江苏/无锡",
    "山东/青岛",
    "湖北/武汉",
    "四川/成都",
)
CUPS = ("迎春杯", "青苗杯", "百花杯", "银杏杯", "启明杯", "星火杯", "长河杯", "松涛杯")
ARCHIVE = "示例数据：补录往年比赛"


class Scene(NamedTuple):
    """How one system's invented players and events look."""

    sport: str
    players: int
    strength: int
    days_apart: int
    levels: tuple[str, ...]


SCENES = {
    "chess-amateur": Scene("国际象棋业余棋手赛", 260, 1620, 34, ("province", "city", "national")),
    "chess-local": Scene("国际象棋等级赛", 140, 1300, 80, ("city", "province", "county")),
    "draughts-100": Scene("国际跳棋百格锦标赛", 90, 2230, 75, ("national",)),
    "draughts-64": Scene("国际跳棋64格锦标赛", 70, 2200, 90, ("national",)),
}


@transaction.atomic
def fill_office(password: str | None) -> list[User]:
    """Returns the users that it made, who all have that password; without one, none can log in."""
    federation = _Federation(password)
    for system, scene in SCENES.items():
        federation.run_system(RULEBOOKS[system], scene)
    federation.leave_work_on_the_desks()
    return federation.users


class _Federation:
    def __init__(self, password: str | None) -> None:
        self.random, self.today = Random(1), timezone.localdate()
        self.first_day = date(self.today.year - YEARS, 1, 1)
        tree = AuthorityTree()
        self.homes = [tree.find_or_add(COMMAND_LINE, path) for path in HOMES]
        cast = [
            ("officer", "officer", ""),
            ("arbiter", "arbiter", ""),
            ("guangdong", "officer", "广东"),
        ]
        self.users = [
            User.objects.create_user(
                name, "", password, role=role, authority=tree.find(path), systems=list(RULEBOOKS)
            )
            for name, role, path in cast
        ]
        self.officer, self.arbiter, _ = map(Actor.of, self.users)
        self.people: dict[str, list[Person]] = {}

    def run_system(self, rulebook: Rulebook, scene: Scene) -> None:
        system, opening = rulebook.system, rulebook.list_after(self.first_day - timedelta(1))
        self.people[system] = people = self._register(rulebook, scene)
        open_system(
            self.officer, system, opening, list(self._opening_rows(rulebook, people, opening))
        )
        day = opening + timedelta(12)
        while day < self.today - timedelta(20):
            issue_lists(self.officer, system, day)
            self._approve(self._submit(self._report(system, day)))
            day += timedelta(scene.days_apart + self.random.randint(-9, 9))
        issue_lists(self.officer, system)
        self._approve(
            self._submit(self._report(system, self.today - timedelta(10)))
        )  # Perhaps still pending.
        set_live(self.officer, system, seen=[])
        if rulebook.ceilings:  # The latest list is left for Guangdong's officer to sign.
            *older, latest = Calendar(system).lists
            for rating_list in older:
                sign_off(self.officer, system, rating_list.date, self.users[0].authority)
            for home in self.homes[3:]:
                sign_off(
                    self.officer,
                    system,
                    latest.date,
                    home if home.level == "province" else home.parent or home,
                )

    def leave_work_on_the_desks(self) -> None:
        self._correct_a_result()
        for user in self.users:
            mark_read(user, up_to=Notice.objects.latest("pk").pk)
        report = self._report("chess-amateur", self.today - timedelta(5))
        record_fee(self.officer, self._submit(report).tournament)
        self._submit(
            self._report("draughts-100", self.today - timedelta(6), minutes=45, increment=0)
        )
        for days in (-18, -8, 20):
            plan = self._report("chess-amateur", self.today + timedelta(days))
            announce(
                self.arbiter, msgspec.structs.replace(plan, players=[], games=[]), len(plan.players)
            )
        send_query(
            self.people["chess-amateur"][0].record,
            "（示例）第三轮应为和棋，请核对。",
            system="chess-amateur",
        )

    def _register(self, rulebook: Rulebook, scene: Scene) -> list[Person]:
        """Some of a sport's players take part in both of its systems."""
        sport = rulebook.system.partition("-")[0]
        shared = [
            each
            for system, people in self.people.items()
            if system.startswith(sport)
            for each in people[:30]
        ]
        first = 100_001 + sum(map(len, self.people.values()))
        people = [
            invent_person(
                self.random,
                str(number),
                self.random.choice(self.homes),
                self.today.year,
                scene.strength,
            )
            for number in range(first, first + scene.players)
        ]
        register_players(self.officer, [person.record for person in people])
        return [
            Person(each.record, round(self.random.gauss(scene.strength, 130))) for each in shared
        ] + people

    def _opening_rows(
        self, rulebook: Rulebook, people: list[Person], day: date
    ) -> Iterator[OpeningRow]:
        for record, strength in people[: len(people) * 2 // 3]:
            female, rating = record.sex == "F", strength + self.random.randint(-90, 40)
            if rulebook.can_list(rating, female, day):
                last_played = day - timedelta(self.random.randint(10, 500))
                yield OpeningRow(
                    record.pk, female, rating, self.random.randint(9, 120), last_played
                )

    def _report(self, system: str, start: date, **facts: Any) -> Report:
        scene, people = SCENES[system], self.people[system]
        keenness = [
            0.02 if place % 9 == 8 else 1 for place in range(len(people))
        ]  # So that some lapse.
        is_round_robin = self.random.random() < 0.15
        size = 10 if is_round_robin else self.random.randrange(24, 49)
        drawn = {each.record.pk: each for each in self.random.choices(people, keenness, k=4 * size)}
        level, host = self.random.choice(scene.levels), self.random.choice(self.homes[:3])
        while host.parent and host.level != level:
            host = host.parent
        facts = {
            "system": system,
            "name": f"{start.year}年{self.random.choice(CUPS)}{scene.sport}（虚构）",
            "start": start,
            "end": start + timedelta(3),
            "format": "round-robin" if is_round_robin else "swiss",
            "rounds": 9,
            "level": level,
            "authority": host.path,
            "entry_fees": Decimal(200 * size) if RULEBOOKS[system].fee_percent else None,
        } | facts
        return invent_report(self.random, list(drawn.values())[:size], **facts)

    def _submit(self, report: Report) -> Submission:
        draft = start_draft(
            self.arbiter,
            Reading(report),
            [OriginalFile("report.json", msgspec.json.encode(report))],
        )
        submit(self.arbiter, draft)
        return draft

    def _approve(self, submission: Submission) -> None:
        if submission.tournament.rulebook.fee_percent:
            record_fee(self.officer, submission.tournament)
        approve(self.officer, submission, Decisions(waive=ARCHIVE))

    def _correct_a_result(self) -> None:
        approval = Approval.objects.filter(
            system="chess-amateur", end__lt=self.today - timedelta(120)
        ).latest("end")
        draft = copy_version(self.officer, approval.tournament)
        first, *others = draft.report.games
        mended = msgspec.structs.replace(
            first, outcome="black" if first.outcome == "white" else "white"
        )
        edit_draft(self.officer, draft, games=[mended, *others])
        request = Replace(draft.pk, draft.edits, standing_decisions(draft, approval))
        apply_correction(self.officer, request, "示例数据：对局记录纸与所报结果不符")
