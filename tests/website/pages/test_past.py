"""The past record on a player's page."""

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE
from publication.sign_off import sign_off
from ratings.opening.columns import OPENING
from ratings.past.identifying import PastAnswers
from ratings.past.loading import load_record, remove_record
from ratings.past.sources import read_past_events, read_past_list
from tests.conftest import authority_at
from tests.office import AMATEUR, LOCAL, day, open_with, register, report_of, run
from tournaments.submissions.sources import OriginalFile


@pytest.fixture(autouse=True)
def opening(db):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)


def load_list(dated, system=AMATEUR, **ratings):
    rows = "".join(f"{number},{rating}\n" for number, rating in ratings.items())
    source = read_past_list("old.csv", OPENING.read(f"id,rating\n{rows}".encode()), day(dated))
    return load_record(COMMAND_LINE, system, source, PastAnswers()).record


def load_event(start, club=None, **facts):
    report = report_of(AMATEUR, start, "A-B:1 B-A:=", **facts)
    for entrant in report.players:
        entrant.club = club
    (source,) = read_past_events([OriginalFile("old.json", msgspec.json.encode(report))], {})
    load_record(COMMAND_LINE, AMATEUR, source, PastAnswers())


def test_it_is_marked_in_the_ledger_and_the_chart_until_it_is_removed(client, read):
    assert "Past record" not in read("/players/A/")
    record = load_list("2024-02-01", A=1555)
    load_event("2024-05-01", name="Old Cup")
    page = read("/players/A/")
    assert "federation's own record from before the opening list" in page
    assert "Old Cup 1 – 2 May 2024 1½ from 2 games List of 1 Feb 2024 1555" in page
    assert "Player" not in page.partition("Old Cup")[2].partition("Is a result")[0]
    assert client.get("/players/A/").text.count('class="dot past"') == 1

    assert client.get(f"/lists/{AMATEUR}/2024-02-01/").status_code == 404
    assert client.get(f"/players/A/certificate/{AMATEUR}/2024-02-01/").status_code == 404
    remove_record(COMMAND_LINE, AMATEUR, record.pk, "wrong file")
    assert "1555" not in read("/players/A/")


def test_a_player_who_has_only_a_past_is_unrated_and_masked(read):
    register("Z")
    load_list("2024-02-01", Z=1555)
    page = read("/players/Z/")
    assert "Official rating Unrated" in page
    assert "1555" in page
    assert "Player Z" not in page


@pytest.mark.parametrize(
    "facts", [{"level": "unit"}, {"authority": "广东/深圳/一小"}, {"level": "city", "club": "一小"}]
)
def test_a_schools_own_event_is_not_named(read, facts):
    load_event("2024-05-01", name="校园杯", **facts)
    page = read("/players/A/")
    assert "School or club event" in page
    assert "校园杯" not in page


def test_older_ratings_wait_for_the_opening_lists_sign_off(read):
    open_with(LOCAL, "2025-01-01", A=1333)
    load_list("2024-01-01", LOCAL, A=1333)
    assert "1333" not in read("/players/A/")
    sign_off(COMMAND_LINE, LOCAL, day("2025-01-01"), authority_at(""))
    assert "List of 1 Jan 2024 1333" in read("/players/A/")


def test_queries_do_not_grow_with_the_rows(read):
    def queries_with(years):
        for year in years:
            load_list(f"{year}-02-01", A=1500)
            load_event(f"{year}-05-01")
        with CaptureQueriesContext(connection) as queries:
            read("/players/A/")
        return len(queries)

    assert queries_with([2024]) == queries_with(range(2015, 2024))


@pytest.mark.django_db(transaction=True)
def test_a_backup_keeps_it(read, tmp_path):
    load_list("2024-02-01", A=1555)
    load_event("2024-05-01", name="Old Cup")
    run("backup", tmp_path / "office.zip")
    run("flush", "--no-input")
    run("restore", tmp_path / "office.zip")
    assert "Old Cup 1 – 2 May 2024 1½ from 2 games List of 1 Feb 2024 1555" in read("/players/A/")
