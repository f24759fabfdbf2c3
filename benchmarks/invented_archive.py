"""Invents an archive of children's tournaments, with the truth of who everyone is.

Its habits are those of real files: shortened and missing schools, moves, clubs, siblings, slips in
names, children who play up, and mixed sections.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product
from random import Random
from typing import NamedTuple

from common.spreadsheets.writing import csv_bytes
from ratings.archives.plans import NEWCOMER, PlanRow
from tournaments.submissions.sources import OriginalFile

# The commonest first.
SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余"
FIRST_CHARACTERS = "子梓雨宇一思嘉佳欣俊浩奕诗语若天明泽沐星书可安景亦承锦文启知予舒乐允清皓"
LAST_CHARACTERS = {
    "M": "轩宸辰泽睿瑞航豪杰博阳洋然铭霖哲恒远毅骁谦川帆野屹朗衡尧翊烨",
    "F": "涵萱桐彤怡诺妍琪悦玥瑶欣馨晴汐菲宁然瑜棠薇岚苒茉禾恬婉柠黎念",
}
SAME_SOUNDS = ["子梓紫", "雨宇语", "嘉佳家", "宸辰晨", "睿瑞", "桐彤", "悦玥", "欣馨", "阳洋"]
DISTRICTS = ["西湖", "上城", "拱墅", "滨江", "萧山", "余杭", "临平", "钱塘"]
# Each school's name, and what people call it.
SCHOOLS = {
    "第一小学": "一小",
    "第二实验小学": "二实小",
    "实验小学": "实小",
    "文澜小学": "文澜",
    "江南外国语学校": "江南外国语",
}
CLUBS = ["天元", "飞马", "弈趣", "方圆"]
AGE_LIMITS = (8, 10, 12, 14)
ROUNDS = 3
FIRST_DAY = date(2025, 1, 11)
CHILDREN = 1300


class Habits(NamedTuple):
    """A town's size, and then shares: of the children, or of the entries or sections."""

    children: int = CHILDREN
    tournaments: int = 24
    registered: float = 0.6
    siblings: float = 0.06
    twins: float = 0.0  # Whose names sound the same, as 王子涵 and 王梓涵 do.
    moves: float = 0.03
    club_members: float = 0.03
    slips: float = 0.008
    missing_schools: float = 0.005
    playing_up: float = 0.08
    mixed_sections: float = 0.15


class School(NamedTuple):
    district: str
    name: str


@dataclass
class Child:
    person: str  # As a plan would have it.
    name: str
    sex: str
    birth: date
    school: School
    next_school: School
    moves_on: date
    club: str
    keenness: float


class InventedArchive(NamedTuple):
    register: bytes  # Empty if nobody is registered.
    files: list[OriginalFile]
    truth: dict[tuple[str, ...], str]  # By a plan row's file, section and no.


class PlanScore(NamedTuple):
    entries: int
    people: int
    questions: int
    wrong: int  # Entries credited to another child without a question.
    duplicates: int


def invent_archive(seed: int, habits: Habits, towns: int = 1) -> InventedArchive:
    """Returns two years of tournaments in each town. A town has about 4,000 entries."""
    inventor = _Inventor(Random(seed), habits)
    for town in range(towns):
        inventor.add_town(town)
    header = ["编号", "姓名", "性别", "出生日期", "学校"]
    register = csv_bytes([header, *inventor.registered]) if inventor.registered else b""
    return InventedArchive(register, inventor.files, inventor.truth)


def score_plan(archive: InventedArchive, plan: list[PlanRow]) -> PlanScore:
    really: dict[str, Counter[str]] = defaultdict(Counter)
    for row in plan:
        if not row.question:
            really[row.person][archive.truth[row.file, row.section, row.no]] += 1
    meant = {
        person: found.most_common(1)[0][0] if person.startswith(NEWCOMER) else person
        for person, found in really.items()
    }
    new_records = [child for person, child in meant.items() if person.startswith(NEWCOMER)]
    needed = {child for child in new_records if child.startswith(NEWCOMER)}
    return PlanScore(
        entries=len(plan),
        people=len(set(archive.truth.values())),
        questions=len({row.question for row in plan if row.question}),
        wrong=sum(found.total() - found[meant[person]] for person, found in really.items()),
        duplicates=len(new_records) - len(needed),
    )


class _Inventor:
    def __init__(self, random: Random, habits: Habits) -> None:
        self.random = random
        self.habits = habits
        self.registered: list[list[object]] = []
        self.files: list[OriginalFile] = []
        self.truth: dict[tuple[str, ...], str] = {}

    def add_town(self, town: int) -> None:
        # Each town has districts of its own.
        districts = [district[0] + chr(ord(district[1]) + town) for district in DISTRICTS]
        schools = [School(*pair) for pair in product(districts, SCHOOLS)]
        children: list[Child] = []
        for number in range(self.habits.children):
            child = self._child(f"{town}{number:04}", schools)
            is_sibling = children and self._chance(self.habits.siblings)
            if is_sibling and child.name[-1] != children[-1].name[-1]:
                elder = children[-1]
                child.name = elder.name[:-1] + child.name[-1]
                child.school = elder.school
            if children and self.habits.twins and self._chance(self.habits.twins):
                child = self._twin(children[-1], child)
            children.append(child)
            if not child.person.startswith(NEWCOMER):
                school = f"{child.school.district}区{child.school.name}"
                self.registered.append([child.person, child.name, child.sex, child.birth, school])
        for number in range(self.habits.tournaments):
            day = FIRST_DAY + timedelta(weeks=4 * number)
            self._add_tournament(f"{town + 1}-{number + 1}.csv", day, children)

    def _chance(self, share: float) -> bool:
        return self.random.random() < share

    def _skewed(self, characters: str) -> str:
        weights = [1 / (rank + 5) for rank in range(len(characters))]
        return self.random.choices(characters, weights)[0]

    def _child(self, number: str, schools: list[School]) -> Child:
        sex = "M" if self._chance(0.65) else "F"
        first = self._skewed(FIRST_CHARACTERS) if self._chance(0.9) else ""
        moves_on = FIRST_DAY + timedelta(self.random.randrange(700))
        return Child(
            person=f"H{number}" if self._chance(self.habits.registered) else NEWCOMER + number,
            name=self._skewed(SURNAMES) + first + self._skewed(LAST_CHARACTERS[sex]),
            sex=sex,
            birth=date(2012, 1, 1) + timedelta(self.random.randrange(8 * 365)),
            school=self.random.choice(schools),
            next_school=self.random.choice(schools),
            moves_on=moves_on if self._chance(self.habits.moves) else date.max,
            club=self.random.choice(CLUBS) if self._chance(self.habits.club_members) else "",
            keenness=self.random.choice([0.04, 0.08, 0.12, 0.3]),
        )

    def _twin(self, first: Child, otherwise: Child) -> Child:
        name = self._sounding_like(first.name)
        if not name:
            return otherwise
        return replace(first, person=otherwise.person, name=name, keenness=otherwise.keenness)

    def _add_tournament(self, file: str, day: date, children: list[Child]) -> None:
        mixed = {limit for limit in AGE_LIMITS if self._chance(self.habits.mixed_sections)}
        sections = defaultdict(list)
        for child in children:
            age = day.year - child.birth.year + 2 * self._chance(self.habits.playing_up)
            limit = next((limit for limit in AGE_LIMITS if age <= limit), None)
            if limit and self._chance(child.keenness):
                sex = "混合" if limit in mixed else {"M": "男生", "F": "女生"}[child.sex]
                sections[f"{limit}岁以下{sex}组"].append(child)

        rows: list[list[object]] = []
        large_enough = [title for title in sorted(sections) if len(sections[title]) > ROUNDS]
        for position, title in enumerate(large_enough, 1):
            entrants = sections[title][: len(sections[title]) // 2 * 2]
            rows += [
                [f"少儿联赛{file.removesuffix('.csv')}站 {title}"],
                [f"比赛日期：{day}至{day}"],
            ]
            rows.append(["编号", "姓名", "学校", *(f"第{n + 1}轮" for n in range(ROUNDS))])
            for index, child in enumerate(entrants):
                games = [_game(index, each, len(entrants)) for each in range(ROUNDS)]
                rows.append([index + 1, self._as_typed(child.name), self._unit(child, day), *games])
                self.truth[file, str(position), str(index + 1)] = child.person
            rows.append([])
        if rows:
            self.files.append(OriginalFile(file, csv_bytes(rows)))

    def _as_typed(self, name: str) -> str:
        if not self._chance(self.habits.slips):
            return name
        return self._sounding_like(name) or name[:-1] + self.random.choice(LAST_CHARACTERS["M"])

    def _sounding_like(self, name: str) -> str | None:
        for sounds in SAME_SOUNDS:
            for character in sounds:
                if character in name:
                    return name.replace(
                        character, self.random.choice(sounds.replace(character, ""))
                    )
        return None

    def _unit(self, child: Child, day: date) -> str:
        if self._chance(self.habits.missing_schools):
            return self.random.choice(["", "个人"])
        if child.club and self._chance(0.6):
            return child.club + self.random.choice(["国际象棋俱乐部", "俱乐部"])
        school = child.next_school if day >= child.moves_on else child.school
        spellings = [
            f"杭州市{school.district}区{school.name}",
            f"{school.district}区{school.name}",
            f"{school.district}{school.name}",
            f"{school.district}{SCHOOLS[school.name]}",
        ]
        return self.random.choice(spellings)


def _game(index: int, round_index: int, size: int) -> str:
    """Returns a crosstable's cell. The top half plays the bottom half, and White wins."""
    half = size // 2
    if index < half:
        return f"{half + (index + round_index) % half + 1}w1"
    return f"{(index - round_index) % half + 1}b0"
