"""Requests from visitors and families, and the officer's queue."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from families.models import FamilyRequest
from families.requests import open_requests
from families.tasks import attend_to_families
from players.clubs.history import latest_clubs
from players.models import Player
from tests.families.conftest import BIRTH, CHILD, COUNTY, register_child
from tests.families.test_cards import links_on

SENDER = {"guardian": "欧阳大山", "contact": "13800000000"}
FORM = SENDER | {
    "name": CHILD,
    "sex": "F",
    "birth": BIRTH,
    "province": "广东",
    "place": "深圳市南山区",
}


def request_page():
    return f"/desk/families/requests/{FamilyRequest.objects.get().pk}/"


@pytest.mark.parametrize("kind", ["number", "link"])
def test_the_reply_is_the_same_and_never_reads_the_register(kind, child, phone):
    replies = []
    for described in ({"number": "A"}, {"name": "无名氏", "number": "Z"}):
        with CaptureQueriesContext(connection) as queries:
            reply = phone.post(f"/families/{kind}/", FORM | described)
        assert not [each for each in queries if "players_player" in each["sql"]]
        replies.append([reply.status_code, dict(reply.headers), reply.content, len(queries)])
    assert replies[0] == replies[1]
    assert reply.url == "/families/sent/"


def test_it_reaches_the_officers_of_the_place_or_of_the_number(
    child, phone, county_officer_actor, other_province_officer_actor, arbiter_actor
):
    def counts():
        actors = (county_officer_actor, other_province_officer_actor, arbiter_actor)
        return [open_requests(actor).count() for actor in actors]

    for _click in range(2):
        phone.post("/families/link/", FORM)
    assert counts() == [1, 0, 0]
    phone.post("/families/link/", FORM | {"province": "浙江", "place": "", "number": "A"})
    assert counts() == [2, 1, 0]


def test_the_officer_gives_a_likely_match_a_link_once(link, phone, county_officer_client):
    phone.post("/families/link/", FORM)
    assert request_page() in county_officer_client.get("/desk/officer/").text
    assert 'name="number" value="A"' in county_officer_client.get(request_page()).text
    sheet = county_officer_client.post(request_page(), {"number": "A"})
    assert SENDER["contact"] in sheet.text
    assert all(CHILD in phone.get(each).text for each in (link, *links_on(sheet)))
    assert "settled already" in county_officer_client.post(request_page(), {"register": ""}).text


def test_another_authoritys_officer_can_give_no_link(child, phone, other_province_officer_client):
    phone.post("/families/link/", FORM | {"province": "浙江", "place": ""})
    assert other_province_officer_client.post(request_page(), {"number": "A"}).status_code == 403


def test_a_wrong_number_shows_its_officer_no_child_of_another_authority(
    child, phone, county_officer_client, other_province_officer_client
):
    register_child("Z", name="李小红", home="浙江")
    phone.post("/families/link/", FORM | {"name": "欧阳晓满", "number": "Z"})
    matches = other_province_officer_client.get(request_page())
    assert (matches.status_code, CHILD in matches.text) == (200, False)
    assert CHILD in county_officer_client.post(request_page(), {"number": "A"}).text
    assert other_province_officer_client.get(request_page()).status_code == 404


def test_the_officer_registers_an_applicant_whose_request_is_later_deleted(
    child, phone, county_officer_client, set_today
):
    phone.post("/families/number/", FORM | {"name": "林一", "club": "飞马棋社"})
    [link] = links_on(county_officer_client.post(request_page(), {"register": ""}))
    new = Player.objects.get(name="林一")
    assert (new.birth, new.home.path, new.consent) == (BIRTH, COUNTY, "")
    assert latest_clubs([new.pk]) == {new.pk: "飞马棋社"}
    assert new.number in phone.get(link).text
    for today, left in [("2025-03-20", 1), ("2025-03-25", 0)]:
        set_today(today)
        attend_to_families()
        assert FamilyRequest.objects.count() == left


def test_a_family_reads_why_its_request_was_declined(link, phone, county_officer_client):
    phone.post(f"{link}requests/", SENDER | {"kind": "erasure"})
    for refused in ({"decline": ""}, {"corrected": ""}, {"register": ""}):
        county_officer_client.post(request_page(), refused)
        assert FamilyRequest.objects.get().closed_at is None
    county_officer_client.post(request_page(), {"decline": "", "answer": "You withdrew it."})
    assert "You withdrew it." in phone.get(f"{link}requests/").text


def test_a_correction_must_say_what_is_wrong(link, phone, county_officer_client):
    form = SENDER | {"kind": "correction"}
    assert "Say what should be corrected" in phone.post(f"{link}requests/", form).text
    phone.post(f"{link}requests/", form | {"message": "Born in 2015"})
    county_officer_client.post(request_page(), {"corrected": ""})
    assert "Carried out" in phone.get(f"{link}requests/").text


@pytest.mark.parametrize("address", ["/", "/players/?q=nobody", "/players/A/"])
def test_visitors_are_led_to_the_forms(address, child, phone):
    assert 'href="/families/' in phone.get(address).text


def test_the_home_page_and_its_search_each_offer_the_way_in_once(db, phone):
    found = phone.get("/players/", {"q": "无名氏"}, headers={"HX-Request": "true"}).text
    home = phone.get("/").text
    assert [page.count("Looking for your own child") for page in (home, found)] == [1, 1]
    assert 'id="found" aria-live="polite"><p class="small"><a href="/families/">' in home
