"""Which places are official divisions, and that every other one is private."""

import csv

import pytest

from accounts.actors import COMMAND_LINE
from accounts.places.authorities import AuthorityTree, add_authority
from accounts.places.divisions import DIVISIONS_FILE, official_level
from accounts.places.regions import split_typed_path
from tests.conftest import authority_at

pytestmark = pytest.mark.django_db


def added(typed):
    return AuthorityTree().find_or_add(COMMAND_LINE, typed)


@pytest.mark.parametrize(
    ("typed", "path", "level"),
    [
        ("广东深圳南山", "广东/深圳/南山", "county"),
        ("广东/深圳南山", "广东/深圳/南山", "county"),
        ("北京海淀", "北京/海淀", "city"),
        ("北京市北京市海淀区", "北京/海淀区", "city"),
        ("上海浦东", "上海/浦东", "city"),
        ("浙江金华义乌市", "浙江/金华/义乌市", "county"),
        ("浙江/义乌", "浙江/义乌", "county"),
        ("湖北省仙桃市", "湖北/仙桃", "county"),
        ("吉林延边州延吉", "吉林/延边州/延吉", "county"),
    ],
)
def test_an_official_division_is_public_at_its_level(typed, path, level):
    place = added(typed)
    assert (place.path, place.public_path, place.level) == (path, path, level)
    assert not place.awaits_level


@pytest.mark.parametrize(
    ("typed", "path", "public"),
    [
        ("广东/深圳/深圳外国语", "广东/深圳/深圳外国语", "广东/深圳"),
        ("广东/深圳/育才完小", "广东/深圳/育才完小", "广东/深圳"),
        ("广东/深圳/南山外国语", "广东/深圳/南山外国语", "广东/深圳"),
        ("广东中山大学", "广东/中山大学", "广东"),
        ("广东省中山市实验小学", "广东/中山/实验小学", "广东/中山"),
        ("广东/广州/南山", "广东/广州/南山", "广东/广州"),
        ("北京/海淀/人大附", "北京/海淀/人大附", "北京/海淀"),
        ("江苏/苏州/工业园区/星海", "江苏/苏州/工业园区/星海", "江苏/苏州"),
    ],
)
def test_any_other_place_is_private_and_awaits_a_level(typed, path, public):
    place = added(typed)
    assert (place.path, place.public_path, place.level) == (path, public, "unit")
    assert place.awaits_level


def test_a_place_below_a_county_can_only_be_a_unit_so_nobody_is_asked():
    assert not added("广东/深圳/南山/育才").awaits_level


def test_a_division_is_one_authority_under_each_of_its_names():
    assert added("吉林/延边") == added("吉林延边朝鲜族自治州") == added("吉林/延边州")


def test_an_association_is_public_but_its_branch_awaits_a_level():
    add_authority(COMMAND_LINE, authority_at(""), "火车头体协")
    branch = added("火车头体协/北京局")
    assert (branch.public_path, branch.awaits_level) == ("火车头体协", True)


def test_every_division_is_recognised_when_written_in_full_without_slashes():
    with DIVISIONS_FILE.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 333 + 2846
    for row in rows:
        names = split_typed_path(row["province"] + row["city"] + row["name"])
        assert len(names) == (3 if row["city"] else 2), row
        assert official_level("/".join(names)), row
