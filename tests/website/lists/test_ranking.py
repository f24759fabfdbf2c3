import random
import re
from datetime import timedelta

import pytest

from accounts.actors import COMMAND_LINE
from players.models import Player
from players.register import edit_player, register_players
from ratings.distribution import distribution_of
from tests.conftest import authority_at
from tests.office import AMATEUR, DRAUGHTS, approved, day, issue, open_with, register, report_of
from tests.website.lists.reading import api, listed
from tests.website.pages.federation import SCHOOL, rated
from website.lists.public_list import latest_public_list

HOMES = ["", "广东", "广东/深圳", "广东/深圳湾", "广东/深圳/南山/一小", "浙江"]
TITLES = ["", "一级棋士", "棋协大师"]


@pytest.fixture
def crowd(db):
    """Returns 120 players with many equal ratings: each one's rating, and whether inactive."""
    chance, homes = random.Random(6), [authority_at(path) for path in HOMES]
    players = [
        Player(
            number=f"N{number}",
            name="棋手",
            sex=chance.choice("MF"),
            birth_year=chance.choice([None, *range(2005, 2019)]),
            home=chance.choice(homes),
            title=chance.choice(TITLES),
        )
        for number in range(120)
    ]
    register_players(COMMAND_LINE, players)
    figures = {
        player: (chance.randrange(2100, 2400, 10), chance.random() < 0.2) for player in players
    }
    rows = {
        player.number: (rating, None, None, inactive)
        for player, (rating, inactive) in figures.items()
    }
    open_with(DRAUGHTS, "2025-01-01", **rows)
    return figures


def belongs(player, sex="", region="", age="", title=""):
    return (
        sex in ("", player.sex)
        and title in ("", player.title)
        and (
            not region or player.home.path.split("/")[: region.count("/") + 1] == region.split("/")
        )
        and (not age or (player.birth_year or 0) >= 2025 - int(age[1:]))
    )


def ranks_among(crowd, players):
    ratings = [crowd[player][0] for player in players if not crowd[player][1]]
    return {
        player.number: None
        if crowd[player][1]
        else 1 + sum(rating > crowd[player][0] for rating in ratings)
        for player in players
    }


def test_every_filter_gives_its_players_ranked_among_themselves(client, crowd):
    chance, overall = random.Random(16), ranks_among(crowd, crowd)
    choices = {
        "sex": "MF",
        "region": ["广东", "广东/深圳", "浙江"],
        "age": ["U8", "U12", "U18"],
        "title": TITLES[1:],
    }
    for _ in range(30):
        query = {
            name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.4
        }
        group = sorted(
            (each for each in crowd if belongs(each, **query)),
            key=lambda each: (crowd[each][1], -crowd[each][0]),
        )
        expected = [
            (number, rank, overall[number]) for number, rank in ranks_among(crowd, group).items()
        ]
        assert (
            listed(client, f"{DRAUGHTS}/latest", "id", "rank", "overall_rank", **query) == expected
        )
        inactive = [number for number, rank, _ in expected if rank is None]
        assert listed(client, f"{DRAUGHTS}/latest", "id", status="inactive", **query) == inactive


def test_the_pages_together_are_the_list_and_a_shared_rank_crosses_a_page(client, crowd):
    rows = []
    for page in 1, 2, 3:
        html = client.get(f"/lists/{DRAUGHTS}/", {"page": page}).text
        rows += re.findall(r'class="num rank">(\d+|–)</td>.*?href="/players/(\w+)/"', html, re.S)
    assert [(number, None if rank == "–" else int(rank)) for rank, number in rows] == listed(
        client, f"{DRAUGHTS}/latest", "id", "rank"
    )
    assert len(rows) == 120
    assert rows[49][0] == rows[50][0]


def test_a_page_costs_the_same_few_queries_at_any_depth(client, crowd, django_assert_num_queries):
    client.get(f"/lists/{DRAUGHTS}/")
    for query in {"page": 3}, {"sex": "F", "age": "U18"}:
        with django_assert_num_queries(2):
            client.get(f"/lists/{DRAUGHTS}/", query)


def test_a_filter_follows_an_edit_of_the_register_at_once(client, events):
    assert listed(client, f"{AMATEUR}/latest", "id", sex="F") == ["K7"]
    edit_player(COMMAND_LINE, "B", sex="F", home_id=authority_at("浙江/杭州").pk)
    assert listed(client, f"{AMATEUR}/latest", "id", sex="F") == ["B", "K7"]
    assert listed(client, f"{AMATEUR}/latest", "id", region="浙江") == ["A2"]  # Rules G21.


def test_the_arrays_outlast_approvals_and_new_players(events):
    before = latest_public_list(AMATEUR)
    register("NEW")
    rated(AMATEUR, "2026-03-07", "A1-NEW:1")
    assert latest_public_list(AMATEUR) is before


def test_filters_may_be_typed_as_people_say_them(client, events):
    assert (
        "/players/K7/"
        in client.get(
            f"/lists/{AMATEUR}/", {"sex": "女", "age": "u10", "region": "广东省深圳市"}
        ).text
    )


def test_a_school_is_no_region_and_is_refused_like_one_that_does_not_exist(client, events):
    school, nowhere = (
        client.get(f"/api/v1/lists/{AMATEUR}/latest", {"region": f"广东/深圳/南山/{name}"})
        for name in (SCHOOL, "无")
    )
    assert (school.status_code, school.json()) == (400, nowhere.json())
    assert SCHOOL not in client.get(f"/lists/{AMATEUR}/", {"region": "广东/深圳/南山"}).text


@pytest.mark.parametrize(
    ("query", "cause"),
    [({"age": "U5"}, "U6 to U99"), ({"sex": "x"}, "x"), ({"view": "a"}, "gainers")],
)
def test_an_unknown_filter_is_refused_rather_than_ignored(client, events, query, cause):
    for address in f"/lists/{AMATEUR}/", f"/lists/{AMATEUR}/latest.csv":
        reply = client.get(address, query)
        assert reply.status_code == 400
        assert cause in reply.text


def test_newcomers_gainers_and_removals_are_told_apart(client, read, db):
    register("NEW")
    long_ago = day("2025-10-01") - timedelta(720)
    open_with(
        AMATEUR, "2025-10-01", UP=1500, TOP=1400, DOWN=1800, SAME=1600, GONE=(1700, 30, long_ago)
    )
    approved(report_of(AMATEUR, "2025-10-11", "UP-DOWN:= TOP-DOWN:1 NEW-DOWN:0"))
    issue(AMATEUR, "2025-12-01")
    address = f"{AMATEUR}/latest"
    assert listed(client, address, "id", "change", view="gainers") == [("TOP", 9), ("UP", 4)]
    assert listed(client, address, "id", "change", "is_new", view="newcomers") == [
        ("NEW", None, True)
    ]
    assert listed(client, address, "id", "rating", "previous", view="removed") == [
        ("GONE", None, 1700)
    ]
    assert "Idle too long" in read(f"/lists/{AMATEUR}/", view="removed")
    assert "GONE" not in read(f"/lists/{AMATEUR}/")
    assert api(client, f"lists/{AMATEUR}/2025-10-01", view="newcomers")["count"] == 0


def test_a_list_that_removed_everyone_opens_on_its_removals(read, db):
    open_with(AMATEUR, "2025-10-01", GONE=(1700, 30, day("2023-10-20")))
    issue(AMATEUR, "2025-12-01")
    assert "GONE 1700 Removed" in read(f"/lists/{AMATEUR}/")


def test_the_distribution_counts_active_players_by_band(db):
    open_with(
        DRAUGHTS,
        "2025-01-01",
        A=2100,
        B=2124,
        C=2125,
        D=2210,
        E=2101,
        IDLE=(2400, None, None, True),
    )
    distribution = distribution_of(latest_public_list(DRAUGHTS).everyone.active_by_rating)
    assert (distribution.median, distribution.commonest) == (2124, (2100, 2124, 3))
    assert re.findall(r"v-([\d.]+)", distribution.bars) == ["100.0", "33.3", "33.3"]


def test_a_name_stays_text(client, db):
    open_with(AMATEUR, "2025-10-01", **{'a"?<b>': 1500})
    edit_player(COMMAND_LINE, 'a"?<b>', name="<i>x&", consent="yes")
    assert (
        '<a href="/players/a%22%3F%3Cb%3E/">&lt;i&gt;x&amp;</a>'
        in client.get(f"/lists/{AMATEUR}/").text
    )


@pytest.mark.parametrize(
    "address",
    [
        "go/",
        f"{AMATEUR}/2025-11-01/",
        f"{AMATEUR}/2025-13-45/",
        f"{AMATEUR}/latest/?revision=x",
        "draughts-64/latest.csv",
    ],
)
def test_what_is_not_a_list_is_not_found(client, events, address):
    assert client.get(f"/lists/{address}").status_code == 404


def test_a_system_without_a_list_says_so(read, db):
    assert "No list is public yet." in read(f"/lists/{AMATEUR}/")
