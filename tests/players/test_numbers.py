"""Case makes no new number, wherever a number is created."""

import pytest

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from players.models import Player
from players.register import edit_player
from players.storing import insert_players
from tests.conftest import authority_at
from tests.players.helpers import load, player, register
from tests.tournaments.events import by_name, drafted, report_of, submitted
from tournaments.entrants.identifying import enter_newcomers
from tournaments.entrants.identities import identities_of
from tournaments.entrants.newcomers import register_newcomers


@pytest.fixture(autouse=True)
def _first(db):
    register("P002,王小明,M,1990")


def entrants(*numbers):
    players = by_name("李娜", "周南", sex="F")
    for entrant, number in zip(players, numbers, strict=True):
        entrant.id = number
    return players


@pytest.mark.parametrize("rows", [["p002,李娜,F,1991"], ["Q1,李娜,F,1991", "q1,周南,F,1992"]])
def test_an_import_is_refused(rows):
    with pytest.raises(Refusal) as refused:
        register(*rows)
    (error,) = refused.value.findings
    assert "case makes no difference" in str(error)
    assert Player.objects.count() == 1


def test_the_form_is_refused(officer_client):
    form = {"number": "p002", "name": "李娜", "sex": "F", "home_id": "广东"}
    authority_at("广东")
    assert "already taken, as P002" in officer_client.post("/desk/register/add/", form).text
    assert Player.objects.count() == 1


def test_a_number_that_differs_otherwise_is_free():
    register("P-002,李娜,F,1991")
    assert player("P-002").name == "李娜"


def test_a_newcomer_is_given_another_number():
    report = submitted(COMMAND_LINE, report_of(entrants("p002", "p003")))
    numbers = [each.number for each in register_newcomers(COMMAND_LINE, report)]
    assert numbers == ["900000001", "p003"]


def test_two_newcomers_cannot_share_a_number():
    with pytest.raises(Refusal):
        enter_newcomers(COMMAND_LINE, drafted(COMMAND_LINE, report_of(entrants("q1", "Q1"))))


def test_an_office_that_holds_both_keeps_both():
    insert_players([Player(number="p002", name="李娜", sex="F", home=authority_at("广东"))])
    load("id,consent\nP002,yes\np002,no")
    edit_player(COMMAND_LINE, "p002", title="棋协大师")
    assert (player("P002").consent, player("P002").title) == ("yes", "")
    assert (player("p002").consent, player("p002").title) == ("no", "棋协大师")
    draft = drafted(COMMAND_LINE, report_of(entrants("p002", None)))
    assert identities_of(draft)[1].player == player("p002")
