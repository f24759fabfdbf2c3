import random
from itertools import pairwise

import pytest

from tests.office import AMATEUR, approved, issue, open_with, register, report_of

HOMES = ["广东/深圳", "广东/深圳/南山/实验小学", "广东", "浙江"]
NUMBERS = [f"P{index}" for index in range(36)]


def random_report(chance, start, authority, numbers):
    """Returns a report in which everyone meets both neighbours in a ring. One game is forfeited."""
    ring = chance.sample(numbers, len(numbers))
    games = [f"{one}-{other}:{chance.choice('1=0')}" for one, other in pairwise([*ring, ring[0]])]
    report = report_of(AMATEUR, start, " ".join(games), level="county", authority=authority)
    report.rounds = len(games)
    report.games[0].played = False
    return report


@pytest.fixture
def reports(db, set_today):
    """Two years of amateur chess. Returns each approved event's report, by its key."""
    set_today("2026-01-05")
    chance = random.Random(19)
    for index, number in enumerate([*NUMBERS, "Idle", "Twin"]):
        birth_year = chance.choice([None, 1990, 2006, 2007, 2015, 2016, 2017])
        register(number, chance.choice("MF"), HOMES[index % 4], birth_year=birth_year)
    opening = {number: 1300 + 40 * index for index, number in enumerate(NUMBERS[:20])}
    open_with(AMATEUR, "2023-02-01", Idle=1500, **opening)
    made = [
        random_report(chance, "2024-03-01", "广东", NUMBERS[:24]),
        random_report(chance, "2024-12-31", "广东/深圳", NUMBERS[8:30]),  # It ends in 2025.
        random_report(chance, "2025-05-01", "广东/深圳/南山/实验小学", NUMBERS[28:]),
        random_report(chance, "2025-07-01", "浙江", [*NUMBERS[:5], "Twin"]),
    ]
    by_event = {approved(report).pk: report for report in made}
    issue(AMATEUR, "2025-12-01")
    return by_event
