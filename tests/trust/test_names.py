"""A masked child of another province plays in every event, linked by number alone.

Each role asks every address in `routes.py`, and follows every link from there. A new route has to
be in that table, so it is searched for the child's private facts too.
"""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import msgspec
import pytest

from accounts.actors import COMMAND_LINE, Actor
from accounts.models import AuditEntry, User
from accounts.tokens import create_token
from common.spreadsheets.reading import read_sheets
from players.clubs.history import record_clubs
from players.importing import staging
from players.models import Player
from players.privacy import allowance
from players.register import register_players
from tests.conftest import authority_at, client_of, make_user
from tests.office import AMATEUR, DRAUGHTS
from tests.trust import scene
from tests.trust.routes import COLUMNS, ROUTES, Route
from tests.trust.visits import Reply, Visitor
from tournaments.report import ReportEntrant

COUNTY = "广东/深圳/南山"
SCHOOL = "浙江/杭州/西湖/育才小学"
FIDE_ID = "86123456"
CLUB = "飞马棋社"
PRIVATE = [CLUB, scene.CHILD, "小满", "2016-03-07", "育才小学", FIDE_ID]
SEEDING = "/desk/arbiter/seeding/"
SEED = {"system": AMATEUR, "day": "2025-03-01"}
WHO = "/desk/arbiter/events/{draft}/who/?no=5&q="
ENTRANT = "/desk/officer/corrections/events/{approved}/entries/1/?q="
HINTS = ["010", "01", FIDE_ID, "欧阳", "oyxm", "ouyangxiaoman", "欧阳晓满"]


def made_up_report(**facts):
    report = scene.report_at(COUNTY, DRAUGHTS, "2025-05-03", "made up", "007-0008:1")
    report.players.append(ReportEntrant(no=9, **facts))
    return msgspec.json.encode(report).decode().replace("{", "{{").replace("}", "}}")


def probes():
    """Returns requests that give a number, an ID or something like the name, but not the name."""
    routes = [Route(page + hint, set()) for page in (WHO, ENTRANT) for hint in HINTS]
    forms = [{"region": region, "whole": "excel"} for region in ("", "浙江")]
    for line in ("010", "010 某某", "欧** 010", "Ouyang Xiaoman", "欧阳晓满"):
        forms += [{"entries": line, "entrants": layout} for layout in ("", "excel", "csv")]
    routes += [Route(SEEDING, set(), SEED | form) for form in forms]
    for line in ("010", "欧** 010", "Ouyang Xiaoman", "欧阳晓满"):
        form = SEED | {"entries": line, "age_group": "U9"}
        routes += [Route(page, set(), form) for page in ("/desk/arbiter/entries/", "/entries/")]
    for facts in ({"id": "010"}, {"fide_id": FIDE_ID}, {"name": "Ouyang Xiaoman"}):
        routes.append(Route("/api/v1/reports", set(), made_up_report(**{"name": "某某"} | facts)))
    return routes


def links_in(address, reply):
    found = re.findall(r'(?:href|hx-get)="([^"#]+)', reply.text)
    found.append(reply.headers.get("Location", ""))
    links = {urljoin(address, unescape(link)) for link in found}
    return {link for link in links if link.startswith("/desk/") and "{" not in link}


def crawl(visitor):
    """Yields what was asked with each reply. Of the links, it follows one query for each path."""
    links = set()
    for route in ROUTES + probes():
        address = route.address.format(**visitor.scene)
        if address.startswith(("/desk/", "/entries/", "/api/v1/reports")):
            replies = [visitor.get(route)] + ([visitor.post(route)] if route.form else [])
            for reply in replies:
                links |= links_in(address, reply)
                yield f"{address} {route.form}", reply
    followed = set()
    while links:
        link = min(links)
        links.remove(link)
        if urlsplit(link).path not in followed:
            followed.add(urlsplit(link).path)
            reply = visitor.get(Route(link, set()))
            links |= links_in(link, reply)
            yield link, reply


@pytest.fixture
def places(arbiter_actor, officer_actor, set_today, monkeypatch):
    """Sets the scene with reports that know the child only as 欧**, and moves the child away."""
    set_today(scene.TODAY)
    named_report = scene.report_at

    def masked_report(*args):
        report = named_report(*args)
        for entrant in report.players:
            entrant.name = entrant.name.replace(scene.CHILD, "欧**")
        return report

    monkeypatch.setattr(scene, "report_at", masked_report)
    places = scene.set_scene(COUNTY, arbiter_actor, officer_actor)
    Player.objects.filter(number="010").update(home=authority_at(SCHOOL), fide_id=FIDE_ID)
    record_clubs({Player.objects.get(number="010").pk: CLUB})
    return places


@pytest.mark.parametrize("role", ["arbiter", "county_officer", "officer"])
def test_no_page_tells_of_a_masked_child_outside_the_users_authority(role, places, request):
    visitor = Visitor(request.getfixturevalue(role), places)
    replies = list(crawl(visitor))
    leaks = {
        (asked, word)
        for asked, reply in replies
        for word in PRIVATE
        if word in reply.text and word not in asked
    }
    assert not [asked for asked, reply in replies if reply.status >= 500]
    if role == "officer":  # The child's own, so the search can find each word.
        assert {word for _asked, word in leaks} == set(PRIVATE)
    else:
        assert not leaks
        assert sum("欧**" in reply.text for _asked, reply in replies) > 20


@pytest.mark.parametrize(
    ("username", "shown"), [("coach", {scene.CHILD, "小满"}), ("other_coach", set())]
)
def test_a_coach_learns_only_a_name_and_only_from_their_own_roster(username, shown, places):
    replies = list(crawl(Visitor(User.objects.get(username=username), places)))
    assert not [asked for asked, reply in replies if reply.status >= 500]
    leaks = {
        word
        for asked, reply in replies
        for word in PRIVATE
        if word in reply.text and word not in asked
    }
    assert leaks == shown


@pytest.mark.parametrize(("family", "shown"), [("family", PRIVATE), ("other_family", [])])
def test_a_family_learns_of_its_own_child_alone(family, shown, places):
    visitor = Visitor(None, places)
    link = f"/family/{places[family]}/"
    waiting, seen, words = {link}, set(), set()
    while waiting:
        address = waiting.pop()
        seen.add(address)
        # A certificate's check address is stored as it is asked for, so it is followed at once.
        reply = visitor.client.get(address, follow=True)
        assert reply.status_code == 200, address
        page = Reply(200, {}, reply.content, []).text
        words |= {word for word in PRIVATE if word in page}
        linked = map(unescape, re.findall(r'(?:href|hx-get)="([^"#]+)', page))
        waiting |= {each for each in linked if each.startswith((link, "/tournaments/"))} - seen
    assert len(seen) > 10
    assert words == set(shown)


@pytest.fixture
def children(db):
    players = [
        Player(number=f"P{no}", name=name, sex="M", birth_year=2020, home=authority_at(home))
        for no, (name, home) in enumerate(
            [("王小明", "广东"), ("李小红", "浙江"), ("张小军", "广东")], 1
        )
    ]
    register_players(COMMAND_LINE, players)


def seed(client, entries):
    return client.post(SEEDING, SEED | {"entries": entries}).text


def logged():
    entries = AuditEntry.objects.filter(action=allowance.ACTION).order_by("pk")
    return [entry.details["players"] for entry in entries]


def test_what_an_arbiter_is_shown_or_has_confirmed_is_logged_once(children, arbiter_client):
    for _time in range(2):
        page = seed(arbiter_client, "P1\nP2")
        assert ("王小明" in page, "李**" in page, "李小红" in page) == (True, True, False)
    assert logged() == [["P1"]]
    assert 'value="P2">' in seed(arbiter_client, "李小红")
    assert logged() == [["P1"], ["P2"]]


def test_a_number_added_to_a_draft_stores_no_name_from_outside(places, arbiter_client):
    address = f"/desk/arbiter/events/{places['draft']}/players/"
    form = {f"{no}-name": "A" for no in range(1, 6)} | {"stamp": places["draft_stamp"]}
    page = arbiter_client.post(address, form | {"added": "010"}, follow=True).text
    assert 'name="6-name" value="欧**"' in page


def test_the_allowance_is_for_one_user_and_seven_days(
    children, arbiter_client, other_arbiter_client, monkeypatch, set_today
):
    monkeypatch.setattr(allowance, "MOST_DISCLOSURES", 1)
    set_today("2025-05-01")
    assert "王小明" in seed(arbiter_client, "P1")
    for entries in ("P3", "李小红"):
        page = seed(arbiter_client, entries)
        assert "only so many players" in page
        assert "张小军" not in page
        assert 'value="P2"' not in page
    assert "王小明" in seed(arbiter_client, "P1")
    assert "张小军" in seed(other_arbiter_client, "P3")
    set_today("2025-05-08")
    assert "张小军" in seed(arbiter_client, "P3")


def test_refused_reports_are_logged_and_use_up_the_guesses(
    children, arbiter_actor, client, monkeypatch, set_today
):
    monkeypatch.setattr(allowance, "MOST_GUESSES", 4)
    set_today(scene.TODAY)
    authority_at(COUNTY)
    headers = {"Authorization": f"Bearer {create_token(arbiter_actor, 'program')}"}

    def send(name):
        body = made_up_report(name=name).format()
        return client.post("/api/v1/reports", body, "application/json", headers=headers)

    assert "P2" in send("李小红").text
    assert logged() == [["P2"]]
    assert "only so many players" not in send("李大红").text
    assert "only so many players" in send("李中红").text


def test_an_event_of_a_thousand_children_is_well_within_the_allowance(db):
    players = [
        Player(number=f"P{no}", name=f"王{chr(0x4E00 + no)}", sex="M", home=authority_at("广东"))
        for no in range(1000)
    ]
    register_players(COMMAND_LINE, players)
    client = client_of(make_user("busy", "arbiter", "广东"))
    page = seed(client, "\n".join(player.number for player in players))
    assert page.count(" checked") == 1000
    assert [len(numbers) for numbers in logged()] == [1000]


@pytest.mark.parametrize("number", ["", "P2"])
def test_an_imports_dry_run_is_a_look_up(number, children, county_officer, county_officer_client):
    sheets = read_sheets(f"id,name,sex\n{number},李小红,M\n".encode())
    token = staging.stage_upload(Actor.of(county_officer), staging.StagedUpload("a", sheets, []))
    county_officer_client.post(f"/desk/register/import/?file={token}", COLUMNS | {"step": "check"})
    assert logged() == [["P2"]]
