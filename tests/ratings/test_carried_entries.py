"""A player without a rating has a row only on the lists that change what is remembered."""

from unittest.mock import patch

import pytest

from publication.corrections.requests import Adjust, Amend, FixOpening, Merge, Unmerge, Withdraw
from publication.verification import verify
from ratings.careers import career_of
from ratings.models import ListEntry
from ratings.replay.whole_history import recalculate_history
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
from tests.guards import guards_lifted
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    correct,
    day,
    issue,
    open_with,
    player,
    ratings_on,
    register,
    report_of,
)

pytestmark = pytest.mark.django_db
IDLE = (1700, 12, day("2018-03-01"))  # The list of 2020-04-01 removes this player.


def rows_of(number):
    rows = ListEntry.objects.filter(player=player(number)).order_by("rating_list__date", "layer")
    return [f"{row.rating_list.date} {row.status}" for row in rows]


def assert_every_reader_agrees(system, *numbers):
    assert verify() == []
    for rating_list, _results, entries in recalculate_history(Calendar(system)):
        if rating_list is None:
            continue
        assert read_entries(rating_list) == entries
        for number in numbers:
            key = player(number).pk
            career = career_of(key, system)
            assert read_entries(rating_list, [key]).get(key) == entries.get(key)
            assert (career.entries if career else {}).get(rating_list) == entries.get(key)


def issue_with_every_row(system, through):
    """Issues lists as the first release did."""
    with (
        patch("ratings.storage.lists.carrying_start", return_value=None),
        patch("publication.catching_up.entries_needing_rows", lambda entries, previous: entries),
    ):
        issue(system, through)


def test_a_removed_player_has_no_later_row_and_is_still_remembered():
    open_with(AMATEUR, "2020-02-01", A=1600, R=IDLE)
    issue(AMATEUR, "2021-02-01")
    assert rows_of("R") == ["2020-02-01 active", "2020-04-01 removed"]
    entry = read_entries(Calendar(AMATEUR).latest)[player("R").pk]
    assert (entry.status, entry.games, entry.memory.tested) == ("unrated", 12, 1700)
    assert_every_reader_agrees(AMATEUR, "R")


def test_g8_a_player_resumes_several_lists_after_being_removed():
    open_with(AMATEUR, "2020-02-01", A=1700, R=IDLE)
    issue(AMATEUR, "2020-10-01")
    approved(report_of(AMATEUR, "2020-03-10", "R-A:1"))
    issue(AMATEUR, "2020-12-01")
    assert ratings_on(AMATEUR, "2020-12-01")["R"] == 1705
    assert_every_reader_agrees(AMATEUR, "R")


def test_results_towards_a_first_rating_wait_without_rows_and_go_with_their_event():
    open_with(DRAUGHTS, "2020-01-01", A=2400, B=2400, C=2400, D=2400)
    register("N")
    event = approved(report_of(DRAUGHTS, "2020-02-10", "N-A:1 N-B:= N-C:= D-A:=")).pk
    issue(DRAUGHTS, "2021-07-01")
    assert rows_of("N") == ["2020-07-01 unrated"]
    assert career_of(player("N").pk, DRAUGHTS).outlook.progress == (3, 9)
    assert_every_reader_agrees(DRAUGHTS, "N")

    correct(Withdraw(event))
    issue(DRAUGHTS, "2022-01-01")
    assert career_of(player("N").pk, DRAUGHTS) is None
    assert_every_reader_agrees(DRAUGHTS, "N")


CORRECTIONS = {
    "another remembered figure": FixOpening(AMATEUR, "R", 1750, 13, IDLE[2]),
    "a later removal": FixOpening(AMATEUR, "R", 1700, 12, day("2018-09-01")),
    "no removal": FixOpening(AMATEUR, "R", 1700, 12, day("2020-01-01")),
    "an earlier removal": FixOpening(AMATEUR, "A", *IDLE),
    "an adjustment that revives": Adjust(AMATEUR, day("2020-10-01"), {"R": 1650}),
    "an adjustment that removes": Adjust(AMATEUR, day("2020-06-01"), removed=["A"]),
    "an amendment that revives": Amend(AMATEUR, start=None, values={"idle_years": "4"}),
    "a merge": Merge(keep="S", drop="R"),
}


@pytest.mark.parametrize("whole_through", ["2020-02-01", "2020-08-01"])
@pytest.mark.parametrize("what", CORRECTIONS)
def test_carried_entries_follow_a_correction_also_after_lists_with_every_row(what, whole_through):
    open_with(AMATEUR, "2020-02-01", A=1600, R=IDLE)
    register("S")
    issue_with_every_row(AMATEUR, whole_through)
    issue(AMATEUR, "2021-02-01")
    assert rows_of("R")[-1] < "2020-09"

    applied = correct(CORRECTIONS[what])
    assert_every_reader_agrees(AMATEUR, "A", "R", "S")
    issue(AMATEUR, "2021-06-01")
    assert_every_reader_agrees(AMATEUR, "A", "R", "S")
    if what == "a merge":
        correct(Unmerge(applied.correction.pk))
        assert_every_reader_agrees(AMATEUR, "A", "R", "S")


@pytest.mark.django_db(transaction=True)
def test_verify_names_each_list_that_carries_a_tampered_row():
    open_with(AMATEUR, "2020-02-01", A=1600, R=IDLE)
    issue(AMATEUR, "2020-06-01")
    with guards_lifted():
        ListEntry.objects.filter(status="removed").update(memory="")
    places = [str(finding.where) for finding in verify()]
    assert places == [f"{AMATEUR}, list of {dated}" for dated in ("2020-04-01", "2020-06-01")]
