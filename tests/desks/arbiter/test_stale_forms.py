"""A stale form keeps its typing, and sending it again never undoes the other edit."""

import msgspec

from tests.desks.arbiter.browsing import address, newest, send
from tests.tournaments.events import by_name, drafted, report_of
from tournaments.submissions.drafts import edit_draft


def test_entrants_keep_their_typing_beside_anothers_edit(arbiter_client, draft):
    mine = arbiter_client.get(address("players", draft))
    send(arbiter_client.get(address("players", draft)), **{"1-rank": "4", "3-rank": "3"})
    refused = send(mine, **{"2-rank": "1", "3-rank": "2"})
    assert "What you typed is still here" in refused.text
    assert newest().edits == 1
    send(refused)
    assert [entrant.rank for entrant in newest().report.players[:3]] == [4, 1, 3]


def test_a_typed_result_follows_its_game_when_another_is_removed(arbiter_client, draft):
    mine = arbiter_client.get(address("games", draft))
    send(arbiter_client.get(address("games", draft)), **{"0-remove": "on"})
    send(send(mine, **{"1-result": "none+"}))
    _removed, edited, *others = draft.report.games
    edited = msgspec.structs.replace(edited, outcome="none", played=False)
    assert newest().report.games == [edited, *others]


def test_added_games_survive_when_fewer_blank_rows_are_due(arbiter_actor, arbiter_client, draft):
    more = [msgspec.structs.replace(draft.report.players[0], no=no, id=None) for no in (5, 6)]
    edit_draft(arbiter_actor, draft, players=draft.report.players + more, games=[])
    mine = arbiter_client.get(address("games", draft))
    theirs = arbiter_client.get(address("games", draft))
    send(theirs, new0__white="1", new0__black="2", new0__result="draw")
    send(send(mine, new2__white="5", new2__black="6", new2__result="white"))
    assert [(game.white, game.black) for game in newest().report.games] == [(1, 2), (5, 6)]


def test_who_is_who_keeps_the_answers_for_unchanged_entrants(arbiter_actor, arbiter_client):
    draft = drafted(arbiter_actor, report_of(by_name("赵一", "钱二", "孙三", "李四")))
    mine = arbiter_client.get(address("who", draft))
    send(arbiter_client.get(address("players", draft)), **{"2-name": "周五"})
    refused = send(mine, sex__all="F", birth__1="2016", birth__2="2011")
    assert not newest().links
    send(refused)
    links = newest().links
    assert (links[1].sex, links[1].birth_date, links[2].birth_date) == ("F", "2016", "")
