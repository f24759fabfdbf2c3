"""Names, IDs, titles and births as real files write them."""

from datetime import date
from pathlib import Path

import pytest

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from common.spreadsheets.cells import parse_birth, parse_integer, tidy_name
from operations.upgrades.rebuilds import renew_search_keys
from players.matching.candidates import link_entrants
from players.matching.one_section import match_section
from players.matching.sections import SectionToMatch
from players.models import Player, SearchKey
from players.names import names_agree, sounds
from ratings.opening.columns import OPENING
from ratings.opening.files import import_list, parse_opening
from tests.office import AMATEUR, rows_on
from tests.players.helpers import load, player, register
from tournaments.formats.trf.reading import read_trf
from tournaments.report import ReportEntrant

pytestmark = pytest.mark.django_db


def sample(name):
    return (Path(__file__).parent / "files" / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("ids-with-quotes-and-zeros.trf", ["A1", "A2", "A3", "A4", None, "A11", None]),
        ("names-with-commas.trf", ["A10", "A2", "A3", None, None, "A9", "A7"]),
    ],
)
def test_an_id_links_however_it_and_the_name_are_written(name, numbers):
    load(sample("register.csv"))
    [reading] = read_trf(sample(name), None)
    matches = link_entrants(reading.report.players)
    assert [match.player and match.player.number for match in matches] == numbers


def test_the_register_may_hold_the_padded_id_and_the_name_in_both_scripts():
    register("A,Chen Zihan (陈子涵),M,'00296155'", columns="id,name,sex,fide_id")
    [by_id] = link_entrants([ReportEntrant(no=1, name="Zihan Chen", fide_id="296155")])
    [by_name] = link_entrants([ReportEntrant(no=1, name="陈子涵", fide_id="0296155")])
    assert by_id.player == by_name.player == player("A")
    assert match_section(SectionToMatch([ReportEntrant(no=1, name="陈子涵")]))[1].unambiguous


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("司马, 青禾", "司马青禾"),
        ("王，小明", "王小明"),
        ("吕思远,", "吕思远"),
        ("Lund, Erik", "Lund, Erik"),
        ("\x1b[1;31m王伟\x1b[0m", "王伟"),
    ],
)
def test_a_name_is_tidied(written, name):
    assert tidy_name(written) == name


@pytest.mark.parametrize("name", ["\x1b[31m王伟\x1b[0m", "Sm\x07ith", "王\x9b伟"])
def test_the_register_refuses_a_control_character(name):
    with pytest.raises(Refusal, match=r"cell B2.*control character"):
        register(f"A,{name},M,")


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("Đorđević, Ægir", "Dordevic, Aegir", True),
        ("Yıldız, Þór", "Yildiz, Thor", True),
        ("王乾", "王干", False),
        ("Chen, Zihan (陈子涵)", "陈梓涵", False),
        ("王伟 A", "王伟 B", False),
    ],
)
def test_which_names_agree(one, other, agree):
    assert names_agree(one, other) == agree


@pytest.mark.parametrize(
    ("name", "pinyin"),
    [
        ("万俟明", "moqiming"),
        ("单于明", "chanyuming"),
        ("单于洋", "shanyuyang"),
        ("澹臺明", "tantaiming"),
        ("粘明", "nianming"),
        ("么明", "yaoming"),
        ("牟明", "muming"),
        ("牟明", "mouming"),
        ("王乾", "wangqian"),
    ],
)
def test_rare_surnames_have_their_own_readings(name, pinyin):
    assert pinyin in sounds(name)


def test_an_upgrade_renews_the_keys_that_have_changed():
    names = ["王乾", "Łukasz Ǿst", "萬俟明", "麼明", "Chen Zihan (陈子涵)", "李娜"]
    register(*(f"P{number},{name},M," for number, name in enumerate(names)))
    right = set(SearchKey.objects.values_list("key", "player"))
    SearchKey.objects.exclude(player__name="李娜").delete()
    SearchKey.objects.create(key="=王干", player=player("P0"))
    renew_search_keys()
    assert set(SearchKey.objects.values_list("key", "player")) == right


def test_fide_titles_and_unknown_births():
    load(sample("titles-and-unknown-births.csv"))
    assert list(Player.objects.order_by("number").values_list("title", "birth_year")) == [
        ("WH", 1930),
        ("AIM", 1990),
        ("AFM", None),
        ("WCM", None),
        ("WGM", 2001),
    ]


def test_a_list_in_fides_layout():
    day = date(2025, 2, 1)
    source = OPENING.read(sample("opening-list-with-flags.csv").encode())
    opened = import_list(COMMAND_LINE, AMATEUR, day, parse_opening(source))
    assert {number: row[:3] for number, row in rows_on(AMATEUR, day).items()} == {
        "8690001": ("active", 2100, 30),
        "8690002": ("inactive", 2200, 30),
        "8690003": ("inactive", 2150, 30),
    }
    woman = player("8690001")
    assert (woman.sex, woman.title, woman.birth) == ("F", "WFM", "2001")
    assert list(map(str, opened.imported.findings)) == [
        "row 1: These columns are not read: Fed, Gms."
    ]


def test_a_number_and_one_fact_update_a_known_player_and_add_nobody():
    register("A,王伟,M,")
    load("编号,同意公开\nA,否")
    load("id,title\nA,FM")
    assert (player("A").consent, player("A").title) == ("no", "FM")
    with pytest.raises(Refusal, match="B is not in the register"):
        load("id,title\nB,FM")


def test_every_column_is_used_or_named():
    extra = [f"a long remark {number}" for number in range(30)]
    imported = load(f"id,,name,sex,,{','.join(extra)}\nA,否,王伟,M,")
    assert list(map(str, imported.findings)) == [
        f"row 1: These columns are not read: {', '.join(extra)}.",
        "cell B1: This column has no header, and is not read.",
    ]


def test_a_year_and_month_without_a_separator():
    assert parse_birth("201403") == "2014"
    with pytest.raises(Refusal):
        parse_birth("201413")


def test_scientific_notation_is_read_only_if_it_has_every_digit():
    assert parse_integer("2.050E+03") == parse_integer("2.0500e+3") == 2050
    for rounded_or_fractional in ("2.05E+03", "2.0505E+03"):
        with pytest.raises(Refusal):
            parse_integer(rounded_or_fractional)
