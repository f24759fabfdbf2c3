"""A player's record against each opponent."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE
from players.models import Player
from players.register import register_players
from publication.corrections.requests import Merge, Withdraw
from tests.conftest import authority_at
from tests.office import (
    AMATEUR,
    LOCAL,
    approved,
    correct,
    open_with,
    register,
    replacement,
    report_of,
)


@pytest.fixture(autouse=True)
def office(db, set_today):
    set_today("2025-03-20")
    register("A B C", birth_year=1990)
    register("KID", birth_year=2018)
    for system in (AMATEUR, LOCAL):
        open_with(system, "2025-01-01", A=1500, B=1500, C=1500, KID=1500)


def records(client, number="A", **asked):
    page = client.get(f"/players/{number}/opponents/", asked).context["page"]
    return [
        f"{each.opponent.number} {each.system} +{each.wins} ={each.draws} -{each.losses}"
        for each in page
    ]


def test_the_record_follows_corrections_merges_and_withdrawals(client):
    first = approved(report_of(AMATEUR, "2025-03-01", "A-B:1 B-A:= B-A:1"))
    report = report_of(AMATEUR, "2025-03-05", "C-A:0 A-KID:1")
    report.games[1].played = False
    second = approved(report)
    assert records(client) == ["B chess-amateur +1 =1 -1", "C chess-amateur +1 =0 -0"]
    correct(replacement(first.pk, report_of(AMATEUR, "2025-03-01", "A-B:1 B-A:= B-A:0")))
    correct(Merge(keep="B", drop="C"))
    assert records(client) == ["B chess-amateur +3 =1 -0"]
    assert records(client, "B") == ["A chess-amateur +0 =1 -3"]
    assert client.get("/players/A/opponents/C/").url == "/players/A/opponents/B/"
    correct(Withdraw(second.pk))
    [panel] = client.get("/players/A/opponents/B/").context["panels"]
    assert [row["game"].halves for row in panel["games"]] == [2, 1, 2]


def test_a_game_that_counts_in_two_systems_is_not_added_twice(client):
    for system in (AMATEUR, LOCAL):
        approved(report_of(system, "2025-03-01", "A-B:1", level="city"))
    assert records(client) == ["B chess-amateur +1 =0 -0", "B chess-local +1 =0 -0"]


def test_a_masked_opponent_and_a_school_event_stay_hidden(client):
    approved(report_of(AMATEUR, "2025-03-01", "A-KID:1", level="unit", name="一小杯"))
    for address in ("A/opponents/", "A/opponents/KID/", "KID/opponents/", "KID/opponents/A/"):
        page = client.get(f"/players/{address}").text
        assert "P." in page
        assert "Player KID" not in page
        assert "一小" not in page
    assert records(client, q="Player KID") == []
    assert records(client, q="kid") == ["KID chess-amateur +1 =0 -0"]


def test_an_opponent_is_found_as_any_player_is(client):
    namesakes = [
        Player(number=number, name="李俊志", sex="M", birth_year=year, home=authority_at(""))
        for number, year in {"X": 1990, "Y": 2018, "Z": 1990}.items()
    ]
    register_players(COMMAND_LINE, namesakes)
    assert records(client, q="李") == []
    report = report_of(AMATEUR, "2025-03-01", "A-X:1 A-Y:0 A-B:=")
    for entrant in report.players:
        entrant.name = Player.objects.get(number=entrant.id).name
    approved(report)
    for query in ("李俊志", "俊志", "李", "lijunzhi", "LJZ", "x"):
        assert records(client, q=query) == ["X chess-amateur +1 =0 -0"]


def test_the_queries_do_not_grow_with_the_games(client):
    counts = []
    for start, games in {"2025-03-01": "A-B:1", "2025-03-05": "A-B:0 A-C:1 A-KID:="}.items():
        approved(report_of(AMATEUR, start, games))
        with CaptureQueriesContext(connection) as queries:
            assert records(client)
            assert client.get("/players/A/opponents/B/").context["panels"]
        counts.append(len(queries))
    assert counts[0] == counts[1]
