import pytest
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry
from players.clubs.history import club_history
from players.models import Club
from tests.players.helpers import merge, player, register

HOME = "广东/深圳/南山"


@pytest.fixture(autouse=True)
def _players(db, set_today):
    set_today("2025-01-01")
    rows = [
        f"1,王一,男,{HOME},深圳市南山区实验小学",
        f"2,王二,男,{HOME},南山实验",
        f"3,王三,男,{HOME},南实",
        f"4,王四,男,{HOME},飞马棋社",
        "5,李五,女,浙江,飞马棋社",
        "6,李六,女,浙江,西湖小学",
    ]
    register(*rows, columns="编号,姓名,性别,地区,学校")


def page_of(name):
    return reverse("register:club", args=[Club.objects.get(name=name).pk])


def clubs_of(number):
    return [period.club for period in club_history(COMMAND_LINE, player(number))]


def found(client, query=""):
    rows = client.get(reverse("register:clubs"), {"q": query}).context["rows"]
    return {club.name: count for club, count in rows}


def test_an_officer_finds_only_the_clubs_and_members_of_their_authority(county_officer_client):
    client = county_officer_client
    assert found(client) == {"深圳市南山区实验小学": 2, "南实": 1, "飞马棋社": 1}
    assert found(client, "南山实验小学") == {"深圳市南山区实验小学": 2}
    assert client.get(page_of("西湖小学")).status_code == 404
    shared = client.get(page_of("飞马棋社")).text
    assert "王四" in shared
    assert "李五" not in shared


def test_a_merged_player_is_one_member(officer_client):
    merge("2", "1")
    assert found(officer_client)["深圳市南山区实验小学"] == 1
    assert len(officer_client.get(page_of("深圳市南山区实验小学")).context["page"]) == 1


def test_a_move_is_recorded_and_a_wrong_club_removed(county_officer_client, set_today):
    set_today("2025-01-02")
    address = reverse("register:player_clubs", args=["3"])
    assert "百花小学" in county_officer_client.post(address, {"club": "百花小学"}, follow=True).text
    assert clubs_of("3") == ["百花小学", "南实"]
    county_officer_client.post(address, {"remove": Club.objects.get(name="南实").pk})
    assert clubs_of("3") == ["百花小学"]
    assert AuditEntry.objects.filter(action="player-club", subject="player:3").count() == 2


@pytest.mark.parametrize("typed", ["", "个人", "440305201601010011"])
def test_what_is_no_club_is_refused(officer_client, typed):
    reply = officer_client.post(reverse("register:player_clubs", args=["3"]), {"club": typed})
    assert 'href="#id_club"' in reply.text
    assert clubs_of("3") == ["南实"]


def test_clubs_are_merged_renamed_and_separated_with_a_log(county_officer_client):
    address = page_of("深圳市南山区实验小学")
    county_officer_client.post(address, {"other": "南实"})
    county_officer_client.post(address, {"name": "南山实验教育集团"})
    assert clubs_of("3") == clubs_of("1") == ["南山实验教育集团"]
    county_officer_client.post(address, {"spelling": "南实"})
    assert clubs_of("3") == ["南实"]
    logged = AuditEntry.objects.filter(subject__startswith="club:").order_by("pk")
    assert [entry.action for entry in logged] == ["merge-clubs", "rename-club", "separate-club"]


@pytest.mark.parametrize(
    ("club", "form"),
    [
        ("飞马棋社", {"name": "天马棋社"}),
        ("南实", {"other": "飞马棋社"}),
        ("南实", {"other": "西湖小学"}),
        ("南实", {"other": "南实"}),
        ("南实", {"other": "没有小学"}),
        ("南实", {"name": "南山实验"}),
        ("南实", {"spelling": "南实"}),
    ],
)
def test_a_change_that_is_wrong_or_beyond_the_authority_is_refused(
    county_officer_client, club, form
):
    before = set(Club.objects.values_list("name", "spellings__text"))
    reply = county_officer_client.post(page_of(club), form)
    assert f'href="#id_{next(iter(form))}"' in reply.text
    assert set(Club.objects.values_list("name", "spellings__text")) == before
