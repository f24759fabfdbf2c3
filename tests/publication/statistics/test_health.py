"""The health of the ratings, against figures worked out by hand."""

import pytest
from django.utils import timezone

from accounts.actors import COMMAND_LINE
from publication.corrections.requests import Amend, Withdraw
from publication.statistics.health import (
    EVERY_AGE,
    GapScores,
    PoolTotals,
    RatingHealth,
    measure_health,
)
from publication.statistics.health_report import HealthReport
from tests.office import AMATEUR, approved, correct, day, issue, open_with, register, report_of
from tests.publication.statistics.test_annual_report import sheets_of

pytestmark = pytest.mark.django_db

PAGE = f"/desk/officer/systems/{AMATEUR}/health/"


@pytest.fixture
def event():
    register("Child", birth_year=2015)
    register("Adult Star", birth_year=1990)
    open_with(AMATEUR, "2024-12-01", Child=1500, Adult=1700, Star=2100)
    games = "Child-Adult:1 Adult-Child:= Child-Star:0 Adult-Star:1"
    report = report_of(AMATEUR, "2025-01-10", games)
    report.games[3].played = False
    approval = approved(report)
    issue(AMATEUR, "2025-04-01")
    return approval.pk


def tables():
    report = HealthReport(measure_health(COMMAND_LINE, AMATEUR))
    return [[[str(cell) for cell in row] for row in table.rows] for table in report.tables()]


def test_scores_are_the_favourites_and_drift_follows_the_lists(event):
    by_gap, by_year, drift, by_age = tables()
    assert by_gap == [["200–249", "2", "76.0", "25.0"], ["500+", "1", "98.0", "100.0"]]
    assert by_year == [["2025", "3", "83.3", "50.0"]]
    # The child gains 10 × (1.5 − 3 × .12), the adult loses 10 × (2 × .76 − .5), the star gains 0.2.
    assert drift == [
        ["2024-12-01", "None", "0", "3", "1766.7"],
        ["2025-04-01", "0.3", "3", "3", "1767.0"],
    ]
    assert by_age[:2] == [
        ["2025-04-01 · U10", "11.0", "1", "1", "1511.0"],
        ["2025-04-01 · 19+", "-5.0", "2", "2", "1895.0"],
    ]


def test_the_figures_follow_an_amendment_and_a_withdrawal(event):
    correct(Amend(AMATEUR, None, {"cap": "200"}))
    assert [row[2] for row in tables()[0]] == ["76.0", "76.0"]
    correct(Withdraw(event))
    by_gap, _by_year, drift, _by_age = tables()
    assert by_gap == []
    assert drift[-1][1] == "0.0"


@pytest.mark.parametrize(
    ("games", "scored", "change", "on_scores", "on_drift"),
    [
        (10_000, 60, -9, "underrated", "deflation"),
        (10_000, 80, 9, "not yet spread out", "inflation"),
        (10_000, 71, 4, "close", "steady"),
        (200, 66, -4, "chance", "steady"),
        (20, 10, -50, "too few recent games", "Too few"),
    ],
)
def test_the_reading_says_only_what_the_figures_bear(games, scored, change, on_scores, on_drift):
    scores = GapScores(games, 70 * games, scored * games, squared_errors=2000 * games)
    pool = PoolTotals(games, 1500 * games, stayed=games, change=change * games)
    pools = {day("2024-12-01"): {}, day("2025-12-01"): {EVERY_AGE: pool}}
    # A year that has just begun does not hide the one before.
    pools[day("2026-02-01")] = {EVERY_AGE: PoolTotals(games, 1500 * games, stayed=games)}
    by_year = {2025: scores, 2026: GapScores(1, 50, 50)}
    health = RatingHealth(AMATEUR, timezone.now(), {}, by_year, pools)
    first, second = HealthReport(health).reading()
    assert on_scores in first
    assert on_drift in second


def test_the_page_and_the_workbook_give_the_same_figures(event, officer_client):
    assert ">76.0</text>" in officer_client.get(PAGE).text
    rows = sheets_of(officer_client.get(PAGE, {"xlsx": 1}))["Scores by rating difference"]
    assert rows[-2] == ["200–249", 2, 76, 25]


def test_a_system_with_no_history_has_a_page(officer_client):
    assert "too few recent games" in officer_client.get(PAGE).text
