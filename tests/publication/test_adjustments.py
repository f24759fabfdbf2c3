"""Adjustments (rules V5), with figures worked by hand.

In amateur chess A and B open at 1500. A wins their game: 10 × (1 − 0.50) = +5.
"""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import AuditEntry
from common.findings import Refusal
from publication.corrections.applying import apply_correction, preview_correction
from publication.corrections.requests import Adjust, FixFacts, Merge, Unmerge, Withdraw
from publication.models import Erratum
from publication.next_list import calculate_next_list, forecast_due_lists
from publication.verification import verify
from ratings.careers import career_of
from ratings.models import ListAdjustment
from ratings.storage.results import read_results
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    LOCAL,
    approved,
    correct,
    day,
    every_list,
    issue,
    open_with,
    player,
    ratings_on,
    register,
    report_of,
    rows_on,
    run,
)

pytestmark = pytest.mark.django_db
APRIL = "2025-04-01"
JUNE = "2025-06-01"
JULY = "2025-07-01"


def adjust(system, dated, removed="", taken_back="", **ratings):
    applied = correct(Adjust(system, day(dated), ratings, removed.split(), taken_back.split()))
    assert verify() == []
    return applied


@pytest.fixture
def march_event():
    """A is 1505 in April. In May A draws with C, who is 1500: 10 × (0.5 − 0.51) = −0.1."""
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500, C=1500)
    event = approved(report_of(AMATEUR, "2025-03-01", "A-B:1"))
    approved(report_of(AMATEUR, "2025-05-01", "A-C:="))
    issue(AMATEUR, JUNE)
    return event


def test_the_figure_replaces_rn_and_later_lists_carry_on_from_it(march_event):
    applied = adjust(AMATEUR, APRIL, A=1700)

    assert rows_on(AMATEUR, APRIL)["A"] == ("active", 1700, 31, day("2025-03-02"))
    # At 200 points A is expected to score 0.76, so the draw moves both by 2.6.
    assert ratings_on(AMATEUR, JUNE) == {"A": 1697, "B": 1495, "C": 1503}
    assert ratings_on(AMATEUR, APRIL, revision=1)["A"] == 1505
    assert Erratum.objects.filter(correction=applied.correction).count() == 2
    logged = AuditEntry.objects.get(action="adjust")
    assert (logged.system, logged.subject, logged.reason) == (AMATEUR, "player:A", "scoresheets")


def test_it_outlasts_a_later_correction(march_event):
    adjust(AMATEUR, APRIL, A=1700)
    correct(Withdraw(march_event.pk))
    assert rows_on(AMATEUR, APRIL)["A"] == ("active", 1700, 30, day("2025-02-01"))
    assert ratings_on(AMATEUR, JUNE) == {"A": 1697, "B": 1500, "C": 1503}
    assert verify() == []


def test_a_later_decision_replaces_it_or_takes_it_back(march_event):
    register("N")
    before = every_list()
    adjust(AMATEUR, APRIL, A=1700, N=1600, removed="B")
    adjust(AMATEUR, APRIL, A=1400)
    assert ratings_on(AMATEUR, APRIL) == {"A": 1400, "B": None, "C": 1500, "N": 1600}
    adjust(AMATEUR, APRIL, taken_back="A B N")
    assert every_list() == before
    assert not ListAdjustment.objects.exists()


def test_verify_finds_an_adjustment_that_the_lists_do_not_show(march_event):
    adjust(AMATEUR, APRIL, A=1700)
    ListAdjustment.objects.update(rating=1701)
    assert "A is stored as active, 1700" in str(verify()[0])


def test_the_lists_own_tests_follow_the_figure():
    open_with(DRAUGHTS, "2025-01-01", A=2100, B=(2350, 40, day("2023-03-01")), C=1990)
    issue(DRAUGHTS, JULY)
    applied = adjust(DRAUGHTS, JULY, A=2000, B=2299, C=2001)
    assert ratings_on(DRAUGHTS, JULY) == {"A": None, "B": None, "C": 2001}
    assert applied.outcome.overruled == ["A", "B"]

    adjust(DRAUGHTS, JULY, B=2300)
    assert rows_on(DRAUGHTS, JULY)["B"] == ("inactive", 2300, 40, day("2023-03-01"))


@pytest.mark.parametrize(
    ("system", "start", "dates", "resumed"),
    [
        # A wins both games against equals. K is 10, then 15 on two points a game, then 15.
        (AMATEUR, 1500, ["2025-02-01", APRIL, JUNE], 1510),
        (DRAUGHTS, 2200, ["2025-01-01", JULY, "2026-01-01"], 2230),
        (LOCAL, 1500, ["2024-01-01", "2025-01-01", "2026-01-01"], 1516),  # 1507.5, then 1515.5.
    ],
)
def test_a_removed_player_resumes_from_the_calculated_rn(system, start, dates, resumed):
    opening, removing, later = dates
    open_with(system, opening, A=start, B=start, C=start)
    approved(report_of(system, opening, "A-B:1", level="city"))
    issue(system, removing)
    late = approved(report_of(system, opening, "A-C:1", name="Late", level="city"))
    issue(system, later)

    adjust(system, removing, removed="A")

    assert rows_on(system, removing)["A"][:2] == ("removed", None)
    assert read_results(late.pk)[0].start.origin == "resumed"
    assert rows_on(system, later)["A"][:3] == ("active", resumed, 32)


def test_a_removed_local_player_no_longer_counts_at_their_first_rating():
    open_with(LOCAL, "2024-01-01", B=1200, C=1200)
    register("N")
    approved(report_of(LOCAL, "2024-03-01", "N-B:= " * 7, level="city"))
    issue(LOCAL, "2025-01-01")
    begun_before = approved(report_of(LOCAL, "2024-12-30", "N-C:=", days=5, level="city"))
    begun_after = approved(report_of(LOCAL, "2025-01-01", "N-B:=", level="city"))

    adjust(LOCAL, "2025-01-01", removed="N")

    assert read_results(begun_before.pk)[0].rating == 1201
    assert read_results(begun_after.pk)[0].rating is None


def test_listing_someone_assumes_only_what_the_office_does_not_know():
    open_with(DRAUGHTS, "2025-01-01", GONE=(1990, 12, day("2024-12-01")), B=2200)
    register("NEW PLAYED")
    approved(report_of(DRAUGHTS, "2025-03-01", "PLAYED-B:1"))
    issue(DRAUGHTS, "2026-07-01")

    adjust(DRAUGHTS, "2026-01-01", GONE=2100, NEW=2110, PLAYED=2120)

    rows = rows_on(DRAUGHTS, "2026-07-01")
    assert rows["GONE"] == ("active", 2100, 12, day("2024-12-01"))
    assert rows["NEW"] == ("active", 2110, 30, day("2026-01-01"))
    assert rows["PLAYED"] == ("active", 2120, 30, day("2025-03-02"))


def test_a_corrected_sex_gives_an_adjusted_newcomer_the_right_floor():
    open_with(DRAUGHTS, "2025-01-01", B=2200)
    register("N")
    issue(DRAUGHTS, JULY)
    adjust(DRAUGHTS, JULY, N=1900)
    assert ratings_on(DRAUGHTS, JULY)["N"] is None
    correct(FixFacts("N", sex="F"))
    assert ratings_on(DRAUGHTS, JULY)["N"] == 1900
    assert verify() == []


def test_a_coming_list_is_previewed_and_issued_with_its_adjustments(march_event, set_today):
    set_today("2025-08-02")
    applied = adjust(AMATEUR, "2025-08-01", A=1600, removed="B")
    assert applied.outcome.lists == []

    coming = calculate_next_list(AMATEUR)
    assert coming.movers[player("A").pk].rating == 1600
    assert list(coming.removed) == [player("B").pk]
    assert forecast_due_lists(AMATEUR)[0].active == 2
    assert career_of(player("A").pk, AMATEUR).outlook.expected.rating == 1600
    issue(AMATEUR, "2025-08-01")
    assert ratings_on(AMATEUR, "2025-08-01") == {"A": 1600, "B": None, "C": 1500}
    assert verify() == []


def test_it_passes_to_the_next_list_if_an_amendment_drops_its_own(march_event, set_today):
    set_today("2025-07-15")
    adjust(AMATEUR, "2025-08-01", A=1600, B=1400)
    amendment = ["--from", "2025-07-01", "--set", "list_months=3,9", "--reason", "fewer lists"]
    run("amend", "--system", AMATEUR, *amendment)
    adjust(AMATEUR, "2025-09-01", taken_back="B")
    set_today("2025-09-02")
    issue(AMATEUR, "2025-09-01")
    assert ratings_on(AMATEUR, "2025-09-01") == {"A": 1600, "B": 1495, "C": 1500}


def test_it_outlasts_an_amendment(march_event):
    adjust(AMATEUR, APRIL, A=1700)
    run("amend", "--system", AMATEUR, "--set", "k=20", "--reason", "faster")
    assert ratings_on(AMATEUR, JUNE) == {"A": 1695, "B": 1490, "C": 1505}  # 20 × 0.26 = 5.2.
    assert verify() == []


def test_an_opening_list_cannot_be_dated_over_an_adjustment():
    register("A B")
    approved(report_of(AMATEUR, "2025-03-01", "A-B:1"))
    adjust(AMATEUR, APRIL, A=1700)
    with pytest.raises(Refusal, match="has adjustments"):
        open_with(AMATEUR, APRIL, A=1500)


def test_a_merge_moves_adjustments_and_its_undoing_moves_them_back(march_event):
    register("K")
    adjust(AMATEUR, APRIL, A=1700)
    adjust(AMATEUR, JUNE, A=1650, K=1800)
    before = every_list()

    merge = correct(Merge(keep="K", drop="A"))
    assert ratings_on(AMATEUR, APRIL) == {"K": 1700, "B": 1495, "C": 1500}
    assert ratings_on(AMATEUR, JUNE) == {"K": 1800, "B": 1495, "C": 1503}
    assert verify() == []

    correct(Unmerge(merge.correction.pk))
    assert every_list() == before
    assert verify() == []


def test_a_decision_made_since_a_merge_stays_with_the_kept_record(march_event):
    register("K")
    adjust(AMATEUR, APRIL, A=1700)
    merge = correct(Merge(keep="K", drop="A"))
    adjust(AMATEUR, APRIL, K=1750)
    correct(Unmerge(merge.correction.pk))
    assert ratings_on(AMATEUR, APRIL) == {"A": 1700, "K": 1750, "B": 1495, "C": 1500}


def test_only_the_national_office_makes_or_moves_one(
    county_officer_actor, other_system_officer_actor, arbiter_actor
):
    open_with(LOCAL, "2024-01-01", B=1200)
    register("K D", home="广东/深圳/南山")
    issue(LOCAL, "2025-01-01")
    request = Adjust(LOCAL, day("2025-01-01"), {"D": 900})
    for actor in (county_officer_actor, other_system_officer_actor, arbiter_actor):
        with pytest.raises(PermissionDenied):
            preview_correction(actor, request)
    correct(request)
    with pytest.raises(Refusal, match="Only the national office"):
        apply_correction(county_officer_actor, Merge(keep="K", drop="D"), "one child")


@pytest.mark.parametrize(
    ("dated", "decisions", "cause"),
    [
        ("2025-02-01", {"A": 1600}, "The opening list cannot be adjusted"),
        ("2025-04-02", {"A": 1600}, "nearest that can is dated 2025-04-01"),
        ("2075-04-01", {"A": 1600}, "No list of 2075-04-01"),
        (APRIL, {"A": 1600, "X": 1600}, "Nobody in the register has the number X"),
        (APRIL, {"A": 0}, "cannot be a rating"),
        (APRIL, {"A": 16000}, "cannot be a rating"),
        (APRIL, {"A": 1600, "removed": "A"}, "more than once"),
        (APRIL, {"A": 1600, "removed": "N"}, "N has no rating on that list"),
        (APRIL, {"A": 1600, "taken_back": "B"}, "B has no adjustment"),
        (APRIL, {"M": 1600}, "M was merged into N"),
        (APRIL, {}, "at least one player"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(march_event, dated, decisions, cause):
    register("N M")
    correct(Merge(keep="N", drop="M"))
    before = every_list()
    with pytest.raises(Refusal, match=cause):
        adjust(AMATEUR, dated, **decisions)
    assert every_list() == before
    assert not ListAdjustment.objects.exists()


def test_many_players_take_no_more_queries_than_a_few_and_one_revision_a_list():
    numbers = [f"P{n}" for n in range(60)]
    open_with(AMATEUR, "2025-02-01", **dict.fromkeys(numbers, 1500))
    issue(AMATEUR, JUNE)
    counts = []
    for chosen in (numbers[:2], numbers[2:]):
        with CaptureQueriesContext(connection) as queries:
            applied = correct(Adjust(AMATEUR, day(APRIL), dict.fromkeys(chosen, 1450)))
        counts.append(len(queries))
    assert counts[1] <= counts[0]
    assert [change.revision for change in applied.outcome.lists] == [3, 3]
    assert set(ratings_on(AMATEUR, JUNE).values()) == {1450}
