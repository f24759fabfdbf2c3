"""Lists and events from before the opening list: loading, removing, and staying out of history."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from players.models import Player
from publication.opening_list import discard_opening_list, redate_opening_list
from ratings.models import Approval, PastRecord, PastRow
from ratings.past.loading import remove_record
from ratings.past.rows import past_rows_of
from ratings.storage.lists import find_revision
from tests.office import (
    AMATEUR,
    approved,
    day,
    every_list,
    issue,
    open_with,
    player,
    report_of,
    run,
)
from tournaments.models import Section

pytestmark = pytest.mark.django_db
SYSTEM = ("--system", AMATEUR)


@pytest.fixture(autouse=True)
def opening(db):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600, C=1600)


@pytest.fixture
def load_list(tmp_path):
    def load(table, *options, dated="2024-02-01"):
        path = tmp_path / "old.csv"
        path.write_text(table.replace(";", "\n"))
        return run("past_record", "load-list", path, "--date", dated, *SYSTEM, *options)

    return load


@pytest.fixture
def load_event(saved):
    return lambda report, *options: run(
        "past_record", "load-events", saved(report), *SYSTEM, *options
    )


def past_ratings(number):
    return [row.rating for row in past_rows_of(player(number).pk)]


def test_a_record_is_loaded_shown_and_removed_without_touching_history(load_list, load_event):
    before = every_list()
    load_list("编号,等级分,局数,状态;A,1550,12,不活跃;B,0,,")
    load_event(report_of(AMATEUR, "2024-05-01", "A-B:1 C-A:=", name="Cup"))
    assert [line.split("\t")[1:] for line in run("past_record", "show", *SYSTEM).splitlines()] == [
        ["list", "2024-02-01", "1", "0", ""],
        ["event", "2024-05-02", "3", "0", "Cup"],
    ]
    event, listed = past_rows_of(player("A").pk)
    assert (event.games, event.halves) == (2, 3)
    assert (listed.rating, listed.games, listed.inactive) == (1550, 12, True)
    assert every_list() == before
    assert not Section.objects.exists()
    issue(AMATEUR, "2025-04-01")
    run("verify")

    run("past_record", "remove", event.record, *SYSTEM, "--reason", "wrong file")
    assert PastRow.objects.get().pk == listed.id


def test_a_name_links_only_when_confirmed_and_nobody_is_registered(load_list):
    table = "id,name,sex,rating;A,Player A,M,1500;,Player B,M,1510;Z,Stranger,M,1520;C,王五,M,1530"
    with pytest.raises(CommandError, match=r"(?s)not identified: 3.*Player B may be: B Player B"):
        load_list(table)
    with pytest.raises(CommandError, match=r"(?s)not identified: 2.*another name"):
        load_list(table, "--confirm-candidates")
    load_list(table, "--leave-out", "--dry-run")
    assert not PastRecord.objects.exists()
    load_list(table, "--leave-out")
    load_list(table, "--leave-out", "--confirm-candidates", dated="2024-04-01")
    assert [past_ratings(number) for number in "ABC"] == [[1500, 1500], [1510], []]
    assert Player.objects.count() == 3


@pytest.mark.parametrize(
    ("table", "dated", "cause"),
    [
        ("id,rating;A,1500", "2025-02-01", "not before the opening list"),
        ("id,rating;B,1500", "2024-02-01", "remove it first"),
        ("id,rating;A,1500;A,1510", "2023-02-01", "cannot appear twice"),
        ("id,rating;A,high", "2023-02-01", "B2"),
        ("id,rating;A,1500;,1510", "2023-02-01", "no number or name"),
        ("id,rating;Z,1500", "2023-02-01", "nothing to load"),
    ],
)
def test_a_bad_list_is_refused(load_list, table, dated, cause):
    load_list("id,rating;A,1500")
    with pytest.raises(CommandError, match=cause):
        load_list(table, "--leave-out", dated=dated)
    assert PastRecord.objects.count() == 1


def test_an_event_needs_its_facts_and_must_end_before_the_opening_list(load_event):
    with pytest.raises(CommandError, match="not before the opening list"):
        load_event(report_of(AMATEUR, "2025-01-31", "A-B:1"))
    without_level = report_of(AMATEUR, "2024-05-01", "A-B:1", level=None, format=None)
    with pytest.raises(CommandError, match="--level"):
        load_event(without_level)
    load_event(without_level, "--level", "province")
    assert PastRecord.objects.get().is_name_public


def test_an_event_is_never_both_rated_and_in_the_record(load_event):
    report = report_of(AMATEUR, "2024-05-01", "A-B:1")
    load_event(report)
    approved(report)
    assert "before-opening" in Approval.objects.get().reasons
    assert past_rows_of(player("A").pk) == []
    PastRecord.objects.all().delete()
    with pytest.raises(CommandError, match="has been rated"):
        load_event(report)


def test_the_record_follows_a_merge_and_its_undoing(load_list):
    load_list("id,rating;B,1510", dated="2023-02-01")
    run("merge_players", "A", "B", "--reason", "one person")
    load_list("id,rating;B,1530;A,1520")
    assert past_ratings("A") == [1520, 1510]
    run("merge_players", "A", "B", "--undo", "--reason", "two people")
    assert (past_ratings("A"), past_ratings("B")) == ([1520], [1530, 1510])


def test_two_who_played_in_one_past_event_are_not_merged(load_event):
    load_event(report_of(AMATEUR, "2024-05-01", "A-B:1"))
    run("merge_players", "C", "B", "--reason", "one person")
    with pytest.raises(CommandError, match="Both played in past record"):
        run("merge_players", "A", "C", "--reason", "one person")


def test_the_opening_list_stays_after_the_record(load_list):
    load_list("id,rating;A,1500")
    seen = find_revision(AMATEUR).pk
    with pytest.raises(Refusal, match="runs to 2024-02-01"):
        redate_opening_list(COMMAND_LINE, AMATEUR, seen, day("2024-02-01"), "mistyped")
    discard_opening_list(COMMAND_LINE, AMATEUR, seen, "wrong file")
    assert past_ratings("A") == []
    with pytest.raises(CommandError, match="opening list first"):
        load_list("id,rating;A,1500", dated="2023-02-01")
    with pytest.raises(Refusal, match="runs to 2024-02-01"):
        open_with(AMATEUR, "2023-12-01", A=1600)
    open_with(AMATEUR, "2024-04-01", A=1600)
    assert past_ratings("A") == [1500]


def test_only_the_national_office_removes_a_record(load_list, county_officer_actor):
    load_list("id,rating;A,1500")
    with pytest.raises(PermissionDenied):
        remove_record(county_officer_actor, AMATEUR, PastRecord.objects.get().pk, "mine")
