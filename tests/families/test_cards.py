"""Who may print cards, and that printing spoils none."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE
from families.links import print_cards
from families.newcomers import newcomers_of
from players.clubs.editing import set_club
from players.models import Club
from players.rosters.editing import add_to_roster, open_roster
from tests.conftest import authority_at, client_of, make_user
from tests.families.conftest import COUNTY, declare, play, register_child
from tests.office import player, register

CARDS = "/desk/families/cards/"


def links_on(sheet):
    return re.findall(r"<code>http://testserver(/family/\w+/)</code>", sheet.text)


@pytest.fixture
def coach_client(child):
    coach = make_user("李教练", role="coach", path=COUNTY)
    coach.club = "飞马棋社"
    coach.save()
    add_to_roster(COMMAND_LINE, open_roster(coach.club, authority_at(COUNTY)), ["A"])
    return client_of(coach)


def test_a_reprint_ends_no_link_and_passes_over_one_in_use(child, county_officer_client, phone):
    register_child("C", "林一")
    register_child("D", "周南", home="浙江")
    for number in "ACD":
        set_club(COMMAND_LINE, number, "飞马棋社")
    page = f"{CARDS}?club={Club.objects.get().pk}"
    assert re.findall(r'value="(\w)" checked', county_officer_client.get(page).text) == ["A", "C"]
    used, unopened = links_on(county_officer_client.post(page, {"numbers": ["A", "C"]}))
    phone.get(used)
    assert " checked" not in county_officer_client.get(page).text
    [reprinted] = links_on(county_officer_client.post(page, {"numbers": ["A", "C"]}))
    assert "林一" in phone.get(reprinted).text
    assert [phone.get(each).status_code for each in (used, unopened)] == [200, 200]
    assert county_officer_client.post(page, {"numbers": ["D"]}).status_code == 403


def test_a_coach_prints_for_the_roster_and_is_named_in_the_record(
    coach_client, officer_client, phone
):
    assert coach_client.post(CARDS, {"numbers": ["B"]}).status_code == 403
    [link] = links_on(coach_client.post(CARDS, {"numbers": ["A"]}))
    declare(phone, link, "yes")
    assert links_on(coach_client.post(CARDS, {"numbers": ["A"]})) == []
    for page in (phone.get(f"{link}consent/"), officer_client.get("/desk/families/players/A/")):
        assert "a card that the coach 李教练 printed" in page.text
    assert coach_client.post("/desk/families/players/A/", {"add": ""}).status_code == 403


def test_a_newcomer_is_new_in_one_tournament_only(child):
    register("N M")
    first = play("2025-01-10", "A-N:1 B-N:1")
    second = play("2025-02-10", "A-N:1 B-M:1")
    assert newcomers_of(first.section.tournament_id) == {player("N").pk}
    assert newcomers_of(second.section.tournament_id) == {player("M").pk}


def test_queries_do_not_grow_with_the_cards(db):
    register("A B C D E F")
    counts = []
    for numbers in ("A", "BCDEF"):
        with CaptureQueriesContext(connection) as queries:
            assert len(print_cards(COMMAND_LINE, list(numbers))) == len(numbers)
        counts.append(len(queries))
    assert counts[0] == counts[1]
