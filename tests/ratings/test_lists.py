from hashlib import sha256

import pytest
from django.db import IntegrityError, transaction

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from rating_engine.values import Performance
from ratings.careers import career_of
from ratings.models import ListEntry, RatingList, Revision
from ratings.opening.loading import OpeningRow, UnfinishedResults, open_system
from ratings.storage.lists import find_revision, ranks_by_rating
from ratings.storage.results import read_results
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    day,
    issue,
    open_with,
    player,
    ratings_on,
    register,
    report_of,
    rows_on,
)

pytestmark = pytest.mark.django_db


def test_g15_an_opening_row_without_data_has_30_games_and_does_not_lapse_or_wake():
    open_with(
        DRAUGHTS, "2025-01-01", A=2100, B=(2400, None, None, True), C=(1900, 0, day("2019-01-01"))
    )
    assert rows_on(DRAUGHTS, "2025-01-01") == {
        "A": ("active", 2100, 30, day("2025-01-01")),
        "B": ("inactive", 2400, 30, day("2022-12-31")),
        "C": ("active", 1900, 0, day("2019-01-01")),
    }
    issue(DRAUGHTS, "2025-07-01")
    statuses = {number: row[0] for number, row in rows_on(DRAUGHTS, "2025-07-01").items()}
    assert statuses == {"A": "active", "B": "inactive", "C": "removed"}


def test_g15_an_empty_system_begins_with_the_list_after_its_earliest_event():
    register("A B")
    assert issue(AMATEUR, "2025-12-01") == []
    approved(report_of(AMATEUR, "2025-06-10", "A-B:1"))
    approved(report_of(AMATEUR, "2025-03-10", "A-B:0"))
    dates = [revision.rating_list.date for revision in issue(AMATEUR, "2025-08-01")]
    assert dates == [day("2025-04-01"), day("2025-06-01"), day("2025-08-01")]


def test_g16_equal_ratings_share_a_rank_and_the_inactive_have_none():
    revision = open_with(
        DRAUGHTS, "2025-01-01", A=2300, B=2200, C=2200, D=2100, E=(2500, None, None, True)
    )
    assert ranks_by_rating(revision) == {2300: 1, 2200: 2, 2100: 4}


def test_the_checksum_can_be_worked_out_from_the_printed_rows():
    open_with(AMATEUR, "2025-02-01", A=1600, B=1500, C=(1500, 3, day("2023-03-01")))
    approved(report_of(AMATEUR, "2025-02-10", "A-B:0"))
    [revision] = issue(AMATEUR, "2025-04-01")
    lines = [
        "A,active,1594,31,2025-02-11",
        "B,active,1506,31,2025-02-11",
        "C,removed,,3,2023-03-01",
    ]
    total = sum(int(sha256(line.encode()).hexdigest(), 16) for line in lines)
    assert revision.checksum == f"{total % 2**256:064x}"


@pytest.mark.parametrize(
    ("model", "change"),
    [(ListEntry, {"rating": 1}), (Revision, {"checksum": ""}), (RatingList, {"system": "x"})],
)
def test_the_database_refuses_to_change_an_issued_list(model, change):
    open_with(AMATEUR, "2025-02-01", A=1600)
    with pytest.raises(IntegrityError), transaction.atomic():
        model.objects.update(**change)


def test_an_opening_list_can_be_replaced_only_until_another_follows_it():
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600, C=1600)
    approval = approved(report_of(AMATEUR, "2025-02-10", "A-B:1"))
    rows = [OpeningRow(player("A").pk, False, 1700), OpeningRow(player("B").pk, False, 1600)]
    with pytest.raises(Refusal, match="already has an opening list"):
        open_system(COMMAND_LINE, AMATEUR, day("2025-02-01"), rows)
    open_system(COMMAND_LINE, AMATEUR, day("2025-02-01"), rows, replace=True)
    assert ratings_on(AMATEUR, "2025-02-01") == {"A": 1700, "B": 1600}
    assert ratings_on(AMATEUR, "2025-02-01", revision=1) == {"A": 1600, "B": 1600, "C": 1600}
    assert read_results(approval.pk)[0].change == 360
    issue(AMATEUR, "2025-04-01")
    with pytest.raises(Refusal, match="already issued"):
        open_system(COMMAND_LINE, AMATEUR, day("2025-02-01"), rows, replace=True)


def test_an_opening_list_is_refused_under_an_event_that_it_may_contain():
    register("A B")
    approved(report_of(AMATEUR, "2025-01-31", "A-B:1"))
    with pytest.raises(Refusal, match="began before"):
        open_with(AMATEUR, "2025-02-01", A=1600)
    assert find_revision(AMATEUR) is None


def test_unfinished_results_from_the_opening_list_count_towards_a_first_rating():
    new, *rated = register("N A B C D")
    earlier = UnfinishedResults(False, [Performance(None, day("2024-10-01"), 6, 6, 2200, 2200)])
    rows = [OpeningRow(each.pk, False, 2200) for each in rated]
    open_system(COMMAND_LINE, DRAUGHTS, day("2025-01-01"), rows, {new.pk: earlier})
    assert career_of(new.pk, DRAUGHTS).outlook.progress == (6, 9)
    approved(report_of(DRAUGHTS, "2025-02-10", "N-A:1 N-B:= N-C:= D-A:="))
    issue(DRAUGHTS, "2025-07-01")
    assert rows_on(DRAUGHTS, "2025-07-01")["N"][:3] == ("active", 2213, 9)
