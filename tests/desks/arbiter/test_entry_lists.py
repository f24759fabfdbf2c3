import re

import pytest
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from desks.arbiter.entry_lists import parse_entry_list
from players.models import Player
from players.register import register_players
from tests.conftest import authority_at
from tests.office import AMATEUR, LOCAL, open_with, register
from tests.players.helpers import load


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("1\t赵一一\t男\t2016", ("赵一一", "M", "2016", None, None)),
        ("12. 赵一一 男", ("赵一一", "M", None, None, None)),
        ("3、赵一一", ("赵一一", None, None, None, None)),
        ("孙三三 男 1850", ("孙三三", "M", None, None, None)),
        ("2\t孙三三\t男\t2016\t1850\tP7", ("孙三三", "M", "2016", "P7", None)),
        ("孙三三 007", ("孙三三", None, None, "007", None)),
        ("孙三三 900000012", ("孙三三", None, None, "900000012", None)),
        ("孙三三 棋协大师 男", ("孙三三", "M", None, None, "棋协大师")),
        ("孙三三 男 一级棋士 2016", ("孙三三", "M", "2016", None, "一级棋士")),
        ("孙三三（3级）", ("孙三三", None, None, None, "三级棋士")),
        ("孙三三\t3级\t女", ("孙三三", "F", None, None, "三级棋士")),
        ("WGM Hou Mei F", ("Hou Mei", "F", None, None, "WGM")),
        ("4\tIM\tShort, Nigel\t2650", ("Short, Nigel", None, None, None, "IM")),
        ("YANG MI", ("YANG MI", None, None, None, None)),
        ("Yang Mi F", ("Yang Mi", "F", None, None, None)),
        ("欧阳 小满", ("欧阳小满", None, None, None, None)),
    ],
)
def test_a_row_number_a_rating_and_a_title_are_neither_number_nor_name(arbiter_actor, line, facts):
    (entrant,) = parse_entry_list(arbiter_actor, line)
    assert (entrant.name, entrant.sex, entrant.birth_date, entrant.id, entrant.title) == facts


@pytest.mark.parametrize(
    "line", ["孙三三 实验小学 百花小学", "实验小学 男", "孙三三 男 3年2班", "1 王**", "1 1850"]
)
def test_a_line_with_something_else_in_it_is_refused(arbiter_actor, line):
    with pytest.raises(Refusal, match="line 1"):
        parse_entry_list(arbiter_actor, line)


@pytest.mark.parametrize(
    ("line", "name", "club"),
    [
        ("孙三三 实验小学 男", "孙三三", "实验小学"),
        ("1\t南山区第2小学\t孙三三\t男\t2016", "孙三三", "南山区第2小学"),
        ("孙三三 男 南山二小 三级棋士", "孙三三", "南山二小"),
        ("孙三三 2016 实验小学（南校区）", "孙三三", "实验小学(南校区)"),
        ("孙三三，个人", "孙三三", None),
        ("欧阳一中 男", "欧阳一中", None),
        ("Short, Nigel, M, Bolton School", "Short, Nigel", "Bolton School"),
    ],
)
def test_a_school_is_known_by_its_words(arbiter_actor, line, name, club):
    (entrant,) = parse_entry_list(arbiter_actor, line)
    assert (entrant.name, entrant.club) == (name, club)


def test_a_short_figure_is_a_number_only_alone_or_under_that_name(arbiter_actor):
    register("7 8", birth_year=1990)
    Player.objects.filter(number="7").update(name="赵一一")
    entrants = parse_entry_list(arbiter_actor, "1 赵一一 7\n7 孙三三\n8")
    assert [entrant.id for entrant in entrants] == ["7", None, "8"]


def seed(client, entries, system=AMATEUR, **fields):
    form = {"system": system, "day": "2025-03-01", "entries": entries}
    return client.post(reverse("arbiter:seeding"), form | fields)


def ticked(page):
    return dict(re.findall('name="(line-[^"]+)" value="([^"]+)" checked', page.text))


def test_a_choice_goes_with_its_line_and_not_with_the_lines_place(arbiter_client):
    players = [
        Player(number=f"P{no}", name=name, sex="F", home=authority_at("广东"))
        for no, name in enumerate(["周南", "吴双", "吴双"], 1)
    ]
    register_players(COMMAND_LINE, players)
    open_with(AMATEUR, "2025-02-01", P1=1630, P2=1700, P3=1800)
    page = seed(arbiter_client, "李娜 女\n吴双")
    choices = ticked(page)
    assert list(choices.values()) == ["new"]
    choices[re.search('name="(line-[^"]+)" value="P3"', page.text)[1]] = "P3"
    entries = "周南 女\n李娜 女\n吴双"
    assert "meant by: 周南." in seed(arbiter_client, entries, entrants="csv", **choices).text
    file = seed(arbiter_client, entries, entrants="csv", confirm_candidates="on", **choices)
    rows = [row.split(",") for row in file.getvalue().decode().splitlines()[1:]]
    assert [(row[0], row[7]) for row in rows] == [("P3", "1800"), ("P1", "1630"), ("", "1300")]


@pytest.mark.parametrize(
    ("entries", "chosen"),
    [
        ("吴双 深圳市百花小学", ["P2"]),
        ("周南", []),
        ("周南 百花小学", []),
        ("周南 男 2010", ["new"]),
    ],
)
def test_only_a_sure_match_is_chosen(arbiter_client, entries, chosen):
    rows = ["P1,吴双,F,2016,荔园小学", "P2,吴双,F,2016,百花小学", "P3,周南,F,2016,荔园小学"]
    load("\n".join(["id,name,sex,birth_date,club", *rows]))
    page = seed(arbiter_client, entries)
    assert list(ticked(page).values()) == chosen
    assert ("The name is the same." in page.text) == (chosen != ["new"])
    assert "荔园" not in page.text


def test_a_number_under_another_name_is_not_seeded_as_a_newcomer_unasked(arbiter_client):
    register("P1")
    page = seed(arbiter_client, "周南 女 P1", entrants="csv")
    assert "Choose who is meant" in page.text
    assert "belongs to a player of another name" in page.text


def test_unsigned_local_ratings_are_not_given_out_for_another_region(arbiter_client):
    register("P1", home="浙江")
    register("P2", home="广东")
    open_with(LOCAL, "2025-01-01", P1=1456, P2=1234)
    for region in ("浙江", ""):
        refused = seed(arbiter_client, "", LOCAL, region=region, whole="csv")
        assert "not signed off stay within their authority" in refused.text
    own = seed(arbiter_client, "", LOCAL, region="广东", whole="csv")
    assert ",1234," in own.getvalue().decode()
