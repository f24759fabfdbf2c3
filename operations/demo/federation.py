"""Fills an empty office with three years of an invented federation, through the real actions."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.actors import COMMAND_LINE, Actor
from accounts.models import Authority, Notice, User
from accounts.notices import mark_read
from accounts.places.authorities import AuthorityTree
from operations.demo.casework import add_casework
from operations.demo.coach import add_coach
from operations.demo.dates import date_approvals, date_reports
from operations.demo.games import invent_report
from operations.demo.people import InventedPlayer, invent_player, school_of
from operations.demo.sections import (
    BOYS_UNDER_10,
    BOYS_UNDER_14,
    GIRLS_UNDER_12,
    OPEN,
    UNDER_12,
    AgeGroup,
    draw_entrants,
)
from players.register import register_players
from publication.corrections.applying import apply_correction
from publication.corrections.requests import Replace
from publication.issuing import issue_lists, set_live
from publication.queries import send_query
from publication.sign_off import sign_off
from rating_engine import RULEBOOKS
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import printed_rulebook
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.approval.review import default_decisions
from ratings.models import Approval
from ratings.opening.loading import OpeningRow, open_system
from ratings.systems import Calendar
from tournaments.amendments import timeline_of
from tournaments.fees import fee_balance
from tournaments.ledger.recording import record_entry
from tournaments.models import FeePayment, Submission
from tournaments.report import Reading
from tournaments.submissions.announcing import announce, attach_rules
from tournaments.submissions.drafts import copy_version, edit_draft
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.submitting import record_fee, submit_tournament
from tournaments.submissions.whole import BOTH_CHESS_SYSTEMS, GroupUpload, start_tournament

YEARS = 3
RULES_FILE = OriginalFile("竞赛规程.txt", "示例数据：竞赛规程".encode())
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
WAIVER_REASON = "示例数据：补录往年比赛"
PLAYERS_IN_BOTH_SYSTEMS = 30
PLAYERS_WITH_FMJD_RATINGS = 3
# A local system begins with a national event, so that there are first ratings to file.
NATIONAL_DEBUT: dict[str, Any] = {"level": "national", "authority": "", "cm": 1300}
ENTRY_FEE = 200
SMALLEST_SWISS = 14
ALL_GROUPS = (BOYS_UNDER_10, GIRLS_UNDER_12, BOYS_UNDER_14, OPEN)


class DemoSystem(NamedTuple):
    """How one system's invented players and events look."""

    event_title: str
    players: int
    strength: int
    days_apart: int
    levels: tuple[str, ...]
    groups: tuple[AgeGroup, ...] = (UNDER_12, OPEN)


DEMO_SYSTEMS = {
    "chess-amateur": DemoSystem(
        event_title="国际象棋业余棋手赛",
        players=200,
        strength=1620,
        days_apart=140,
        levels=("province", "city", "national"),
        groups=ALL_GROUPS,
    ),
    "chess-local": DemoSystem(
        event_title="国际象棋等级赛",
        players=100,
        strength=1300,
        days_apart=200,
        levels=("city", "province", "county"),
    ),
    "draughts-100": DemoSystem(
        event_title="国际跳棋百格锦标赛",
        players=90,
        strength=2230,
        days_apart=220,
        levels=("national",),
    ),
    "draughts-64": DemoSystem(
        event_title="国际跳棋64格锦标赛",
        players=70,
        strength=2200,
        days_apart=240,
        levels=("national",),
    ),
}


@transaction.atomic
def fill_office(password: str | None) -> list[User]:
    """Fills the office, and returns its users. With no password, none of them can log in."""
    federation = DemoFederation(password)
    for system in DEMO_SYSTEMS:
        federation.run_system(printed_rulebook(system))
    federation.hold_tournament_in_two_systems()
    federation.leave_work_on_the_desks()
    add_casework(federation.officer, federation.guangdong)
    return [*federation.users, add_coach(federation.officer, password)]


class DemoFederation:
    """The invented users and players, and the history that they make."""

    def __init__(self, password: str | None) -> None:
        self.random = Random(1)
        self.delays = Random(2)
        self.today = timezone.localdate()
        self.first_day = date(self.today.year - YEARS, 1, 1)
        tree = AuthorityTree()
        self.homes = [tree.find_or_add(COMMAND_LINE, path) for path in HOMES]
        self.guangdong_homes = [home for home in self.homes if home.path.startswith("广东")]

        def create_user(username: str, role: str, path: str) -> User:
            return User.objects.create_user(
                username,
                password=password,
                role=role,
                authority=tree.find(path),
                systems=list(RULEBOOKS),
                all_systems=True,
            )

        officer = create_user("officer", role="officer", path="")
        arbiter = create_user("arbiter", role="arbiter", path="")
        guangdong = create_user("guangdong", role="officer", path="广东")
        self.users = [officer, arbiter, guangdong]
        self.guangdong = Actor.of(guangdong)
        self.officer = Actor.of(officer)
        self.arbiter = Actor.of(arbiter)
        self.national_office = officer.authority
        self.people: dict[str, list[InventedPlayer]] = {}

    def run_system(self, rulebook: Rulebook) -> None:
        """Opens a system, holds its tournaments up to today, and sets it live."""
        system = rulebook.system
        self.people[system] = self._register_players(system)
        opening = timeline_of(system).list_after(self.first_day - timedelta(days=1))
        open_system(self.officer, system, opening, list(self._opening_rows(rulebook, opening)))
        day = opening + timedelta(days=12)
        first_day = day
        while day < self.today - timedelta(days=20):
            issue_lists(self.officer, system, day)
            is_national_debut = rulebook.has_standard and day == first_day
            self._hold_tournament(system, day, **(NATIONAL_DEBUT if is_national_debut else {}))
            day += timedelta(days=DEMO_SYSTEMS[system].days_apart + self.random.randint(-9, 9))
        issue_lists(self.officer, system)
        self._hold_tournament(system, self.today - timedelta(days=10))  # Perhaps still pending.
        set_live(self.officer, system, seen=[])
        if rulebook.has_sign_off:
            self._sign_lists(system)

    def hold_tournament_in_two_systems(self) -> None:
        """Holds a tournament whose one upload counts for both amateur and local chess."""
        start = self.today - timedelta(days=16)
        readings = self._invent_tournament(
            "chess-amateur", start, [UNDER_12, OPEN], level="city", authority="广东/深圳"
        )
        for reading in readings:
            reading.report.system = None
        self._approve(self._submit(readings, BOTH_CHESS_SYSTEMS))

    def leave_work_on_the_desks(self) -> None:
        """Adds a correction, two tournaments that await approval, announcements and a query."""
        self._correct_a_result()
        for user in self.users:
            mark_read(user, up_to=Notice.objects.latest("pk").pk)

        last_weekend = self.today - timedelta(days=5)
        clean = self._submit(self._invent_tournament("chess-amateur", last_weekend, ALL_GROUPS))
        record_fee(self.officer, clean[0].section)
        too_fast = self._invent_tournament(
            "draughts-100", self.today - timedelta(days=6), [OPEN], minutes=45, increment=0
        )
        self._submit(too_fast)

        for days in (-18, -8, 20):
            start = self.today + timedelta(days=days)
            [reading] = self._invent_tournament("chess-amateur", start, [OPEN])
            plan = msgspec.structs.replace(reading.report, players=[], games=[])
            announce(self.arbiter, plan, len(reading.report.players))

        player = self.people["chess-amateur"][0].record
        send_query(player, "（示例）第三轮应为和棋，请核对。", system="chess-amateur")

    def _sign_lists(self, system: str) -> None:
        """Signs off every list, but leaves the latest for Guangdong's officer."""
        *older, latest = Calendar(system).lists
        for rating_list in older:
            sign_off(self.officer, system, rating_list.date, self.national_office)
        for home in self.homes:
            if home not in self.guangdong_homes:
                sign_off(self.officer, system, latest.date, _authority_above(home, "province"))

    def _register_players(self, system: str) -> list[InventedPlayer]:
        """Registers a system's players. Returns them with some from the sport's other system."""
        demo = DEMO_SYSTEMS[system]
        first_number = 100_001 + sum(len(people) for people in self.people.values())
        new = []
        for number in range(first_number, first_number + demo.players):
            home = self.random.choice(self.homes)
            new.append(
                invent_player(self.random, str(number), home, self.today.year, demo.strength)
            )
        for person in new:
            person.record.club = school_of(person.record, self.today.year)
        if system == "draughts-100":
            for person in new[:PLAYERS_WITH_FMJD_RATINGS]:
                person.record.fmjd_100 = person.strength
        register_players(self.officer, [person.record for person in new])

        sport = system.split("-")[0]
        shared = []
        for other_system, people in self.people.items():
            if other_system.startswith(sport):
                for person in people[:PLAYERS_IN_BOTH_SYSTEMS]:
                    strength = round(self.random.gauss(demo.strength, 130))
                    shared.append(InventedPlayer(person.record, strength))
        return shared + new

    def _opening_rows(self, rulebook: Rulebook, day: date) -> Iterator[OpeningRow]:
        """Yields ratings for about two thirds of the players. The others start unrated."""
        people = self.people[rulebook.system]
        for person in people[: len(people) * 2 // 3]:
            female = person.record.sex == "F"
            rating = person.strength + self.random.randint(-90, 40)
            if rulebook.can_list(rating, female, day):
                last_played = day - timedelta(days=self.random.randint(10, 500))
                yield OpeningRow(
                    player=person.record.pk,
                    female=female,
                    rating=rating,
                    games=self.random.randint(9, 120),
                    last_played=last_played,
                )

    def _invent_tournament(
        self, system: str, start: date, groups: Sequence[AgeGroup] = (), **facts: Any
    ) -> list[Reading]:
        """Returns a reading for each of the groups, which are by default the system's usual."""
        demo = DEMO_SYSTEMS[system]
        sizes = {group: self._invent_size() for group in groups or demo.groups}
        entrants = draw_entrants(self.random, self.people[system], sizes, start.year)
        level = self.random.choice(demo.levels)
        host = _authority_above(self.random.choice(self.guangdong_homes), level)
        entry_fees = Decimal(ENTRY_FEE * sum(len(people) for people in entrants.values()))
        shared_facts = {
            "system": system,
            "name": f"{start.year}年{self.random.choice(CUPS)}{demo.event_title}（虚构）",
            "start": start,
            "end": start + timedelta(days=3),
            "rounds": 9,
            "level": level,
            "authority": host.path,
            "entry_fees": entry_fees if printed_rulebook(system).fee_percent else None,
        }
        readings = []
        for group, people in entrants.items():
            pairing = "round-robin" if len(people) < SMALLEST_SWISS else "swiss"
            report = invent_report(self.random, people, format=pairing, **shared_facts | facts)
            readings.append(Reading(report, section=group.title))
        return readings

    def _invent_size(self) -> int:
        is_round_robin = self.random.random() < 0.15
        return 10 if is_round_robin else self.random.randrange(20, 35)

    def _submit(self, readings: Sequence[Reading], systems: Sequence[str] = ()) -> list[Submission]:
        groups = [
            GroupUpload(each, [OriginalFile("report.json", msgspec.json.encode(each.report))])
            for each in readings
        ]
        tournament = start_tournament(self.arbiter, groups, systems)
        attach_rules(self.arbiter, tournament.sections.earliest("pk"), RULES_FILE)
        return submit_tournament(self.arbiter, tournament)

    def _hold_tournament(self, system: str, start: date, **facts: Any) -> None:
        self._approve(self._submit(self._invent_tournament(system, start, **facts)))

    def _approve(self, submissions: Sequence[Submission]) -> None:
        """Approves a tournament, as of a few days after it ended and before its list."""
        sections = [submission.section for submission in submissions]
        end = sections[0].end
        assert end
        list_dates = [Calendar(section.system).list_for(end) for section in sections]
        last_day = min(self.today, *list_dates) - timedelta(days=1)
        received = date_reports(self.delays, submissions, last_day)
        if sections[0].rulebook.fee_percent:
            due = fee_balance(sections[0], submissions[0].report).outstanding
            payment = FeePayment(amount=due, payer=sections[0].organiser, paid_on=received)
            record_entry(self.officer, sections[0], payment)
        for submission in submissions:
            decisions = Decisions.requested(submission.report, WAIVER_REASON)
            approve(self.officer, submission, decisions)
        date_approvals(self.delays, submissions, received, last_day)

    def _correct_a_result(self) -> None:
        long_ago = self.today - timedelta(days=120)
        approval = Approval.objects.filter(system="chess-amateur", end__lt=long_ago).latest("end")
        draft = copy_version(self.officer, approval.section)
        first, *others = draft.report.games
        outcome = "black" if first.outcome == "white" else "white"
        corrected = msgspec.structs.replace(first, outcome=outcome)
        edit_draft(self.officer, draft, games=[corrected, *others])
        request = Replace(draft.pk, draft.edits, default_decisions(draft, approval))
        apply_correction(self.officer, request, "示例数据：对局记录纸与所报结果不符")


def _authority_above(authority: Authority, level: str) -> Authority:
    """Returns the authority at that level, going up. Failing that, the national office."""
    while authority.parent and authority.level != level:
        authority = authority.parent
    return authority
