import pytest

from common.findings import Refusal
from desks.arbiter.entry_lists import parse_entry_list
from tests.desks.arbiter.browsing import address, newest, send, upload
from tests.tournaments.events import register
from tournaments.report import ReportGame


def test_a_report_can_be_entered_from_nothing(arbiter_client):
    register("赵一鸣")
    send(upload(arbiter_client, by_hand=""), added="P1\n李娜 女 2015")
    games = arbiter_client.get(address("games", newest()))
    send(games, new0__white="2", new0__black="1", new0__result="draw")
    report = newest().report
    assert [entrant.name for entrant in report.players] == ["赵一鸣", "李娜"]
    assert (report.games, set(newest().links)) == (
        [ReportGame(round=1, white=2, black=1, outcome="draw")],
        {1},
    )


def test_editing_one_round_leaves_the_other_games_alone(arbiter_client, draft):
    page = arbiter_client.get(address("games", draft), {"round": 2})
    send(page, **{"2-result": "black+", "3-unrated": "on"})
    old, new = draft.report.games, newest().report.games
    assert (new[2].outcome, new[2].played, new[3].rated) == ("black", False, False)
    assert new[:2] + new[4:] == old[:2] + old[4:]


def test_a_players_games_are_found_by_name_and_one_can_be_removed(arbiter_client, draft):
    page = arbiter_client.get(address("games", draft), {"player": "一鸣"})
    assert page.text.count('-remove"') == 2 * 3
    send(page, **{"0-remove": "on"})
    assert newest().report.games == draft.report.games[1:]


def test_a_game_with_a_stranger_is_refused_at_its_cell(arbiter_client, draft):
    page = send(arbiter_client.get(address("games", draft)), **{"0-white": "77"})
    assert "Give the start number of an entrant." in page.text
    assert newest().edits == 0


def test_places_can_be_edited_but_an_entrant_with_games_cannot_be_removed(arbiter_client, draft):
    page = send(arbiter_client.get(address("players", draft)), **{"2-rank": "1"})
    assert (newest().report.players[1].rank, len(newest().links)) == (1, 4)
    assert "Entrant 2 has games" in send(page, **{"2-remove": "on"}).text


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("王小明 男 2015", ("王小明", "M", "2015", None)),
        ("王小明\t２０１５\t男\tP007", ("王小明", "M", "2015", "P007")),
        ("王　伟，女", ("王伟", "F", None, None)),
        ("P007 王小明", ("王小明", None, None, "P007")),
        ("Short, Nigel, M, 1965", ("Short, Nigel", "M", "1965", None)),
        ("Jan de Vries M 1990", ("Jan de Vries", "M", "1990", None)),
    ],
)
def test_a_typed_line_is_read_as_people_type_it(arbiter_actor, line, facts):
    (entrant,) = parse_entry_list(arbiter_actor, f"\n{line}\n")
    assert (entrant.name, entrant.sex, entrant.birth_date, entrant.id) == facts


@pytest.mark.parametrize("line", ["王小明，李娜", "王小明 P1 P2", "男", "王小明 男 李娜"])
def test_an_unclear_line_is_refused_with_its_number(arbiter_actor, line):
    with pytest.raises(Refusal, match="line 2"):
        parse_entry_list(arbiter_actor, f"李娜\n{line}")
