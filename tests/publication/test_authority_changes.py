"""Renaming, re-levelling and merging authorities, and what the public sees of each."""

import pytest
from django.core.exceptions import PermissionDenied

from accounts.actors import COMMAND_LINE, Actor
from accounts.audit import search_log
from accounts.models import AuditEntry, Authority
from accounts.places.authorities import AuthorityTree, find_authority
from common.findings import Refusal
from players.edition import current_edition
from players.models import Player
from publication.authorities.editing import edit_authority
from publication.authorities.merging import merge_authorities
from publication.sign_off import awaiting_sign_off, sign_off
from tests.conftest import make_user
from tests.office import LOCAL, day, open_with

pytestmark = pytest.mark.django_db
ZONE = "广东/深圳/前海"
COUNTY = "广东/深圳/南山"
LIST = f"/lists/{LOCAL}/2025-01-01/"
CSV = f"/lists/{LOCAL}/2025-01-01.csv"
API_LIST = f"/api/v1/lists/{LOCAL}/2025-01-01"


def place(typed):
    return AuthorityTree().find_or_add(COMMAND_LINE, typed)


def edit(path, level, name=None, actor=COMMAND_LINE):
    return edit_authority(actor, place(path), name or place(path).name, level)


def merge(dropped, kept, actor=COMMAND_LINE):
    merge_authorities(actor, place(dropped), place(kept))


def sign(path):
    return sign_off(COMMAND_LINE, LOCAL, day("2025-01-01"), place(path))


@pytest.fixture
def listed(client):
    """Opens a list, and returns a function that gives the region of each public entry."""
    open_with(LOCAL, "2025-01-01", A=700, B=1100, C=1100)
    Player.objects.filter(number__in="AB").update(home=place(ZONE))
    Player.objects.filter(number="C").update(home=place(COUNTY))

    def regions(**query):
        rows = client.get(API_LIST, query).json()["items"]
        return {row["id"]: row["region"] for row in rows}

    return regions


def test_a_place_is_on_no_public_route_until_its_level_is_confirmed(client, listed):
    sign("")
    routes = [LIST, CSV, API_LIST, "/players/A/", "/players/?q=A"]
    routes += [f"{LIST}?region=广东/深圳", "/api/v1/players/A"]

    def naming_it():
        replies = {route: client.get(route, follow=True) for route in routes}
        assert {reply.status_code for reply in replies.values()} == {200}
        return [route for route, reply in replies.items() if "前海" in reply.getvalue().decode()]

    assert naming_it() == []
    assert client.get(LIST, {"region": ZONE}).status_code == 400
    edit(ZONE, "county")
    assert naming_it() == routes
    assert listed(region=ZONE) == {"A": ZONE, "B": ZONE}
    edit(ZONE, "unit")
    assert naming_it() == []


def test_a_higher_level_publishes_nothing_until_the_authority_signs_again(listed):
    sign(ZONE)
    assert awaiting_sign_off(LOCAL, place(ZONE)) == []
    edit(ZONE, "county")
    assert listed() == {"A": ZONE}
    assert len(awaiting_sign_off(LOCAL, place(ZONE))) == 1
    assert sign(ZONE)
    assert listed() == {"A": ZONE, "B": ZONE}


def test_a_lower_level_hides_no_signed_rating(listed):
    sign(COUNTY)
    edit(COUNTY, "unit")
    assert listed() == {"C": "广东/深圳"}


def test_a_rename_keeps_sign_offs_old_paths_and_the_officers_log(listed):
    sign(COUNTY)
    assert listed(region=COUNTY) == {"C": COUNTY}
    edition = current_edition()
    edit("广东/深圳", "city", name="鹏城")
    assert current_edition() > edition
    assert listed(region="广东/鹏城/南山") == listed(region=COUNTY) == {"C": "广东/鹏城/南山"}
    assert find_authority("广东深圳南山").path == "广东/鹏城/南山"
    entry = AuditEntry.objects.get(action="rename_authority")
    assert str(entry.summary_text) == "Renamed the authority 广东/深圳 to 广东/鹏城"
    officer = Actor.of(make_user("county", "officer", "广东/鹏城/南山"))
    assert search_log(officer).filter(action="sign-off").count() == 1
    assert edit("广东/鹏城", "city", name="深圳").path == "广东/深圳"
    assert listed() == {"C": COUNTY}


def test_correcting_a_citys_name_lets_its_official_counties_be_known():
    place("广东/深川/南山")
    edit("广东/深川", "city", name="深圳市")
    assert Authority.objects.get(path=COUNTY).public_path == COUNTY


@pytest.mark.parametrize(
    ("path", "name", "level", "cause"),
    [
        (ZONE, "南山区", "county", "Merge the two"),
        (ZONE, "甲/乙", "county", "Give one name"),
        (ZONE, "/", "county", "Give one name"),
        (ZONE, "前海", "city", "Choose a level below"),
        ("广东/深圳", "深圳", "unit", "Lower the level of 广东/深圳/南山"),
        (f"{ZONE}/一小", "一小", "unit", "Confirm the level of 广东/深圳/前海"),
    ],
)
def test_an_edit_that_would_break_the_tree_is_refused(path, name, level, cause):
    place(COUNTY)
    with pytest.raises(Refusal, match=cause):
        edit(path, level, name)


def test_only_an_officer_above_with_both_permissions_changes_an_authority():
    place(ZONE)
    own = Actor.of(make_user("own", "officer", ZONE))
    city = Actor.of(make_user("city", "officer", "广东/深圳"))
    for actor in (own, city._replace(permissions={"register"}), city._replace(is_officer=False)):
        with pytest.raises(PermissionDenied):
            edit(ZONE, "county", actor=actor)
    with pytest.raises(PermissionDenied):
        merge(ZONE, "广东/广州", actor=city)
    with pytest.raises(PermissionDenied):
        edit("广东", "unit")
    assert edit(ZONE, "county", actor=city).level == "county"


@pytest.mark.parametrize("signer", [ZONE, COUNTY])
def test_a_merge_that_would_publish_an_unsigned_rating_is_refused(listed, signer):
    edit(ZONE, "county")
    sign(signer)
    before = listed()
    with pytest.raises(Refusal, match="2025-01-01"):
        merge(ZONE, COUNTY)
    assert listed() == before
    assert find_authority(ZONE).path == ZONE


def test_a_merge_moves_players_and_places_and_keeps_sign_offs(listed):
    edit(ZONE, "county")
    for path in (f"{ZONE}/一小", f"{ZONE}/二小", f"{COUNTY}/一小"):
        place(path)
    sign(ZONE)
    Player.objects.filter(number="C").update(home=place("浙江"))
    assert listed() == {"A": ZONE, "B": ZONE}
    merge(ZONE, COUNTY)
    assert listed(region=COUNTY) == {"A": COUNTY, "B": COUNTY}
    assert awaiting_sign_off(LOCAL, place(COUNTY)) == []
    children = place(COUNTY).children.order_by("path")
    assert {(each.name, each.public_path) for each in children} == {
        ("一小", COUNTY),
        ("二小", COUNTY),
    }
    assert place(f"{ZONE}/一小").path == f"{COUNTY}/一小"
    assert AuditEntry.objects.filter(action="merge_authority").count() == 1


def test_a_merge_widens_no_account_and_names_no_school():
    place(ZONE)
    make_user("zone", "officer", ZONE)
    with pytest.raises(Refusal, match="has accounts"):
        merge(ZONE, COUNTY)
    with pytest.raises(Refusal, match="only into a unit"):
        merge(f"{COUNTY}/一小", COUNTY)
    with pytest.raises(Refusal, match="into itself"):
        merge("广东/深圳", COUNTY)


def test_the_inbox_asks_for_a_level_until_it_is_given(officer_client):
    address = f"/desk/people/authorities/{place(ZONE).pk}/edit/"
    assert address in officer_client.get("/desk/officer/").text
    officer_client.post(address, {"name": "前海", "level": "unit"})
    assert address not in officer_client.get("/desk/officer/").text


def test_the_page_previews_a_merge_and_takes_a_second_click(officer_client):
    address = f"/desk/people/authorities/{place(ZONE).pk}/merge/"
    kept = place(COUNTY)
    assert "cannot be undone" in officer_client.post(address, {"into": COUNTY}).text
    assert place(ZONE) != kept
    for _click in range(2):
        reply = officer_client.post(address, {"into": COUNTY, "confirm": ""})
        assert reply.url == f"/desk/people/authorities/{kept.pk}/"
    assert place(ZONE) == kept
