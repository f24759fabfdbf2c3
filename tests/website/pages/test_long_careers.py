"""A player's page does the same few things, however long the career."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.office import AMATEUR, DRAUGHTS, approved, day, issue, open_with, report_of

SYSTEMS = (AMATEUR, DRAUGHTS, "draughts-64")


@pytest.fixture
def play(db, set_today):
    """`play(n)` gives A `n` weekly events in each system. C has only one event."""
    set_today("2026-03-10")

    def play_weekly(weeks, systems=SYSTEMS):
        for system in systems:
            open_with(system, "2025-01-01", A=2000, B=2000, C=2000, D=2000)
        approved(report_of(DRAUGHTS, "2025-01-02", "C-D:1"))
        for system in systems:
            for week in range(weeks):
                start = day("2025-01-04") + timedelta(weeks=week)
                approved(report_of(system, start, "A-B:=", name=f"Week {week}"))
            issue(system, "2026-03-10")

    return play_weekly


def queries_for(client, address):
    client.get(f"{address}?warm")  # What all players' pages share is read once for each edition.
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


def test_a_page_takes_five_queries_with_one_event_or_144(client, play):
    play(48)
    for address in ("/players/A/", "/players/C/", "/api/v1/players/A", "/api/v1/players/C"):
        assert queries_for(client, address) == 5
    assert client.get("/players/A/").text.count("Games and working") == 15
    careers = client.get("/api/v1/players/A").json()["systems"]
    assert sum(len(career["events"]) for career in careers) == 144


def test_earlier_rows_are_on_the_whole_page_where_the_brief_one_looks(client, play):
    play(7, systems=[AMATEUR, DRAUGHTS])
    brief = client.get("/players/A/").text
    whole = client.get("/players/A/?all").text
    assert (brief.count("Games and working"), whole.count("Games and working")) == (10, 14)
    assert f'id="{AMATEUR}-2025-01-01"' in whole
    assert f'id="{AMATEUR}-2025-01-01"' not in brief
    folded = re.findall(r'hx-select="#([\w-]+)"', brief)
    assert f"{AMATEUR}-earlier-lists" in folded
    assert folded == re.findall(r'class="folded" id="([\w-]+)"', whole)


def test_a_brief_page_explains_a_list_with_all_its_events(client, play):
    play(7, systems=[DRAUGHTS])
    named = re.compile(r"<dt><a [^>]+>(Week \d)</a>")
    assert named.findall(client.get("/players/A/").text) == [f"Week {week}" for week in range(7)]
