import io
import re
from datetime import date

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from accounts.actors import COMMAND_LINE
from accounts.models import Invitation, User
from desks.coach.standings import WITHHELD, standings_in
from players.clubs.editing import set_club
from players.models import Player
from players.rosters.editing import add_to_roster
from players.rosters.reading import players_on, roster_of
from publication.sign_off import sign_off
from tests import office
from tests.conftest import PASSWORD, authority_at, client_of
from tests.office import AMATEUR, DRAUGHTS, LOCAL
from tests.players.coaching import make_coach
from website.players.public_career import find_player, public_career

ROSTER = "/desk/coach/"
WORKBOOK = "/desk/coach/roster.xlsx"


@pytest.fixture(autouse=True)
def _season(db, set_today):
    set_today("2025-03-10")
    office.register("A B", home="广东", birth_year=2017)
    office.register("C D", home="浙江", birth_year=2017)
    office.open_with(AMATEUR, "2025-02-01", A=1500, B=1500, C=1500)
    office.approved(office.report_of(AMATEUR, "2025-03-01", "A-C:1", name="春季赛"))


def sheets_of(client):
    file = io.BytesIO(client.get(WORKBOOK).content)
    workbook = CalamineWorkbook.from_filelike(file)
    return [
        workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in workbook.sheet_names
    ]


def numbers_on(page):
    return re.findall(r'href="/players/(\w+)/"', page.text)


def test_an_invited_coach_lands_on_a_roster_that_the_officer_fills_by_ticking(officer_client):
    for number in "AC":
        set_club(COMMAND_LINE, number, "实验小学")
    form = {"name": "陈教练", "club": "实验小学", "authority": "广东"}
    page = officer_client.post("/desk/people/invite/coach/", form).text
    [roster] = re.findall(r'href="(/desk/register/rosters/[^"]+)"', page)
    assert re.findall(r'name="ticked" value="(\w+)"', officer_client.get(roster).text) == ["A"]

    coach = Client()
    account = {"name": "陈教练", "username": "chen", "password": PASSWORD, "repeated": PASSWORD}
    home = coach.post(re.search(r"/desk/join/[\w-]+/", page)[0], account, follow=True)
    assert (home.request["PATH_INFO"], numbers_on(home)) == (ROSTER, [])
    officer_client.post(roster, {"ticked": "A", "numbers": "B"})
    assert numbers_on(coach.get(ROSTER)) == ["A", "B"]
    officer_client.post(roster, {"remove": "B"})
    assert numbers_on(coach.get(ROSTER)) == ["A"]


@pytest.mark.parametrize("club", ["", "无"])
def test_a_coach_needs_a_club(officer_client, club):
    page = officer_client.post("/desk/people/invite/coach/", {"name": "陈教练", "club": club})
    assert "club" in page.context["form"].errors
    assert not Invitation.objects.exists()


def test_a_coachs_own_page_changes_the_club_and_never_the_role(officer_client):
    coach = make_coach(pupils=["A"])
    form = {"club": "星光棋院", "role": "officer", "all_systems": "on"}
    officer_client.post(f"/desk/people/{coach.pk}/", form)
    coach = User.objects.get(pk=coach.pk)
    assert (coach.role, roster_of(coach).club.name) == ("coach", "星光棋院")
    assert numbers_on(client_of(coach).get(ROSTER)) == []


def test_the_page_and_the_workbook_give_the_figures_and_the_consent():
    Player.objects.filter(number="B").update(consent="yes", name="=1+1")
    client = client_of(make_coach(pupils=["A", "B", "D"]))
    Player.objects.filter(number="D").update(consent="no")
    page = client.get(ROSTER, headers={"Accept-Language": "en"}).text
    assert all(words in page for words in ("Player A", "expected 1505", "春季赛"))
    for tab, numbers in {"pending": ["A"], "consent": ["A"], "odd": ["A", "B", "D"]}.items():
        assert numbers_on(client.get(ROSTER, {"show": tab})) == numbers
    assert numbers_on(client.get(ROSTER, {"q": "player d"})) == ["D"]

    players, amateur = sheets_of(client)
    assert [row[:2] for row in players[3:]] == [["A", "Player A"], ["B", "=1+1"], ["D", "Player D"]]
    assert len({row[4] for row in players[3:]}) == 3
    [first, second] = amateur[4:]
    assert (first[2], *first[4:9]) == (1500, 1, 5, 1505, "春季赛", date(2025, 3, 2))
    assert (second[2], *second[4:8]) == (1500, 0, "", "", "")


def test_a_lapse_is_flagged_in_time(set_today):
    office.open_with(DRAUGHTS, "2025-01-01", A=(2100, 30, date(2022, 5, 1)), B=2100)
    lapse = public_career(find_player("A"), DRAUGHTS).outlook.lapse
    client = client_of(make_coach(pupils=["A", "B"]))
    assert numbers_on(client.get(ROSTER, {"show": "lapsing"})) == ["A"]
    assert [lapse.list_date, lapse.play_by] in [
        row[-2:] for sheet in sheets_of(client) for row in sheet
    ]


def assert_as_public(system):
    ids = dict(Player.objects.values_list("number", "pk"))
    standings = {}
    for number, pk in ids.items():  # One at a time, so that every opponent is a stranger.
        standing = standings_in(system, [pk]).get(pk)
        assert standing == standings_in(system, ids.values()).get(pk)
        career = public_career(find_player(number), system)
        assert bool(standing) == bool(career)
        if career:
            assert standing.rating == (career.current.rating if career.current else None)
            assert standing.outlook == career.outlook
            assert standing.pending_events == len(career.pending)
            standings[number] = standing
    return standings


def test_a_coach_sees_no_figure_that_the_public_does_not():
    assert assert_as_public(AMATEUR)["A"].pending_change == 5
    office.open_with(LOCAL, "2025-02-01", A=1311, B=1322, C=1333)
    sign_off(COMMAND_LINE, LOCAL, date(2025, 2, 1), authority_at("广东"))
    office.approved(office.report_of(LOCAL, "2025-02-10", "A-C:1", level="city"))
    standings = assert_as_public(LOCAL)
    assert (standings["C"].status, standings["C"].rating) == (WITHHELD, None)
    assert (standings["A"].rating, standings["A"].expected) == (1311, None)
    assert standings["B"].outlook
    client = client_of(make_coach(pupils=["A", "C"]))
    shown = client.get(ROSTER).text + str(sheets_of(client))
    assert ("1311" in shown, "1333" in shown) == (True, False)


def test_a_schools_own_event_is_not_named():
    office.approved(office.report_of(AMATEUR, "2025-03-05", "A-B:1", name="育才杯", level="unit"))
    client = client_of(make_coach(pupils=["A"]))
    assert "育才" not in client.get(ROSTER).text + str(sheets_of(client))


def test_the_queries_do_not_grow_with_the_roster():
    numbers = [f"P{no}" for no in range(150)]
    office.open_with(LOCAL, "2025-02-01", **dict.fromkeys(["A", *numbers], 1300))
    for first, second in zip(["A", *numbers[:8]], numbers, strict=False):
        office.approved(
            office.report_of(LOCAL, "2025-02-10", f"{first}-{second}:1", name=second, level="city")
        )
    coach = make_coach(pupils=["A"])
    client = client_of(coach)

    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(ROSTER).status_code == client.get(WORKBOOK).status_code == 200
        return len(queries)

    count_queries()  # Fills the caches.
    for_one = count_queries()
    add_to_roster(COMMAND_LINE, roster_of(coach), numbers)
    assert count_queries() == for_one


def test_a_coach_takes_a_pupil_off_after_being_asked():
    coach = make_coach(pupils=["A"])
    client = client_of(coach)
    assert "Player A" in client.get("/desk/coach/players/A/remove/").text
    assert players_on(roster_of(coach)).exists()
    assert client.get("/desk/coach/players/B/remove/").status_code == 404
    client.post("/desk/coach/players/A/remove/")
    assert not players_on(roster_of(coach)).exists()


def test_another_provinces_officer_ends_their_own_players_membership_and_no_more(
    other_province_officer_client,
):
    coach = make_coach(path="广东", pupils=["A", "C"])
    roster = roster_of(coach)
    client = other_province_officer_client
    assert client.get(f"/desk/register/rosters/{roster.key}/").status_code == 404
    for number in "AC":
        client.post(f"/desk/register/players/{number}/rosters/", {"roster": roster.key})
    assert [player.number for player in players_on(roster)] == ["A"]
