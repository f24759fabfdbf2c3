"""One authority releases a player and the other accepts, or one above both does it alone."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError
from django.urls import reverse

from accounts.actors import COMMAND_LINE, Actor
from common.findings import Refusal
from players.models import Move, Transfer
from players.register import edit_player
from publication.transfers import (
    TRANSFERS_PAGE,
    agree_to_transfer,
    awaiting_answer,
    start_transfer,
    stop_transfer,
)
from tests.conftest import authority_at, client_of, make_user
from tests.office import player, register, run

SCHOOL = "广东/深圳/南山/育才小学"


@pytest.fixture
def sides(db):
    register("A", home=SCHOOL)
    places = {"old": "广东", "new": "浙江", "third": "北京"}
    return {side: Actor.of(make_user(side, "officer", path)) for side, path in places.items()}


def start(actor):
    return start_transfer(actor, "A", authority_at("浙江"), "moved house")


@pytest.mark.parametrize(("first", "second"), [("old", "new"), ("new", "old")])
def test_the_player_moves_only_when_the_other_side_agrees(sides, first, second, officer):
    transfer = start(sides[first])
    assert [side for side, actor in sides.items() if awaiting_answer(actor)] == [second]
    assert [side for side, actor in sides.items() if actor.user.notices.exists()] == [second]
    assert not officer.notices.exists()
    with pytest.raises(Refusal, match="other authority"):
        agree_to_transfer(sides[first], transfer.pk)
    with pytest.raises(PermissionDenied):
        agree_to_transfer(sides["third"], transfer.pk)
    with pytest.raises(Refusal, match="already awaiting"):
        start(sides[second])
    assert player("A").home.path == SCHOOL
    agree_to_transfer(sides[second], transfer.pk)
    assert player("A").home.path == "浙江"
    assert str(sides[first].user.notices.get().subject_text) == "A was transferred."


@pytest.mark.parametrize(("side", "state"), [("old", "cancelled"), ("new", "declined")])
def test_a_stopped_transfer_cannot_be_accepted(sides, side, state):
    transfer = start(sides["old"])
    stop_transfer(sides[side], transfer.pk)
    with pytest.raises(Refusal, match="no longer"):
        agree_to_transfer(sides["new"], transfer.pk)
    assert (Transfer.objects.get().state, player("A").home.path) == (state, SCHOOL)


def test_a_release_lapses_when_the_player_moves_elsewhere(sides):
    transfer = start(sides["old"])
    edit_player(COMMAND_LINE, "A", home_id=authority_at("北京").pk)
    with pytest.raises(Refusal, match="no longer"):
        agree_to_transfer(sides["new"], transfer.pk)


def test_no_side_moves_a_player_alone(sides):
    with pytest.raises(Refusal, match="within your authority"):
        start(sides["third"])
    with pytest.raises(PermissionDenied):
        start(sides["old"]._replace(permissions=frozenset({"approval"})))
    for side in ("old", "new"):
        with pytest.raises(PermissionDenied):
            edit_player(sides[side], "A", home_id=authority_at("浙江").pk)
    assert start_transfer(sides["old"], "A", authority_at("广东/广州"), "school").state == "done"


def test_the_command_refuses_mistakes_and_a_dry_run_changes_nothing(sides):
    printed = run("transfer_player", "A", "--to", "浙江/杭州", "--reason", "r", "--dry-run")
    assert printed == f"A\t{SCHOOL}\t浙江/杭州\n"
    for number, to, reason, cause in [
        ("Z", "浙江", "r", "Nobody"),
        ("A", "火星", "r", "火星"),
        ("A", " ", "r", "new home"),
        ("A", SCHOOL, "r", "already the home"),
        ("A", "浙江", " ", "reason"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run("transfer_player", number, "--to", to, "--reason", reason)
    assert not Move.objects.exists()
    assert player("A").home.path == SCHOOL


def test_the_pages_tell_the_new_side_nothing_private_until_the_player_is_theirs(sides):
    assert reverse("register:transfers") == TRANSFERS_PAGE
    old, new = client_of(sides["old"].user), client_of(sides["new"].user)
    new.post(TRANSFERS_PAGE, {"number": "A", "new_home": "浙江", "reason": "moved house"})
    for address in (TRANSFERS_PAGE, "/desk/audit/", "/desk/notices/"):
        page = new.get(address).text
        assert "Player A" not in page
        assert "育才" not in page
    assert "Transfers to answer" in old.get("/desk/officer/").text
    old.post(f"{TRANSFERS_PAGE}{Transfer.objects.get().pk}/", {"agree": ""})
    assert "育才小学 → Zhejiang" in new.get("/desk/register/players/A/").text
