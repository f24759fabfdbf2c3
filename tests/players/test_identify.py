from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE
from players.matching.identify import identify
from players.matching.sections import SectionToMatch
from tests import office
from tests.office import AMATEUR, day
from tests.players.helpers import load, merge, player, register
from tournaments.report import ReportEntrant

pytestmark = pytest.mark.django_db
COLUMNS = "id,name,sex,birth_date,club"
BOY = "P1,王子轩,M,2016-05-01,南山实验小学"


def section(title, month, *entrants, **facts):
    """An entrant is `name club`, or the fields of one."""
    fields = [
        dict(zip(("name", "club"), each.split(), strict=False)) if isinstance(each, str) else each
        for each in entrants
    ]
    listed = [ReportEntrant(no=no, **each) for no, each in enumerate(fields, 1)]
    start = day(f"2025-{month:02}-01")
    return SectionToMatch(listed, title, start, start, **facts)


def label(suggestion):
    return suggestion.player.number if suggestion.player else f"new-{suggestion.newcomer}"


def outcomes(*sections):
    """For each entrant: who they surely are, or `?` and the candidates."""
    found = {}
    for identification in identify(COMMAND_LINE, sections):
        candidates = " ".join(["?", *map(label, identification.candidates)])
        found |= dict.fromkeys(
            identification.entrants,
            label(identification.sure) if identification.sure else candidates,
        )
    return [found[key] for key in sorted(found)]


@pytest.mark.parametrize(
    ("title", "entrant", "outcome"),
    [
        ("U10男子组", "王子轩 深圳市南山区实验小学", "P1"),
        ("U12男子组", "王子轩 南山实小", "P1"),
        ("U10男子组", "王梓轩 南山实验", "? P1"),
        ("公开组", {"name": "Wang Zixuan", "club": "南山实验"}, "P1"),
        ("公开组", {"name": "王子轩", "birth_date": "2016-05-01", "club": "荔园小学"}, "P1"),
        ("公开组", {"name": "王子轩", "id": "P1"}, "P1"),
        ("U10男子组", "王子轩", "? P1"),
        ("U10男子组", "王子轩 荔园小学", "? P1"),
        ("U10男子组", "王子轩 智博俱乐部", "? P1"),
        ("U10男子组", "王子轩 实验小学", "? P1"),
        ("U10女子组", "王子轩 南山实验", "? P1"),
        ("U8男子组", "王子轩 南山实验", "? P1"),
        ("U14男子组", "王子轩 南山实验", "? P1"),
        ("U10男子组", "王子航 南山实验", "? P1"),
        ("U10男子组", "汪梓轩 南山实验", "? P1"),
        ("公开组", "王梓轩 南山实验", "? P1"),
        ("公开组", {"name": "李四", "id": "P1"}, "? P1"),
        ("U10女子组", "王子轩 荔园小学", "new-1"),
        ("U8男子组", "王子轩 荔园小学", "new-1"),
        ("U10男子组", "王梓轩 荔园小学", "new-1"),
        ("U10男子组", {"name": "王子轩", "birth_date": "2017"}, "new-1"),
    ],
)
def test_one_entrant_against_one_record(title, entrant, outcome):
    register(BOY, columns=COLUMNS)
    assert outcomes(section(title, 3, entrant)) == [outcome]


@pytest.mark.parametrize("second_title", ["U10男子组", "U12男子组"])
def test_a_player_is_not_in_two_places_on_one_day(second_title):
    register(BOY, columns=COLUMNS)
    own = section("U10男子组", 3, "王子轩 南山实验")
    assert outcomes(own, section(second_title, 3, "王子轩 荔园小学")) == ["P1", "new-1"]
    assert outcomes(own, section(second_title, 3, "王子轩 南山实验")) == ["? P1", "? P1"]


def test_namesakes_in_one_section_are_two_newcomers():
    assert outcomes(section("U8", 3, "刘洋 南山实验", "刘洋 南山实验")) == ["new-1", "new-2"]


def test_a_recurring_newcomer_is_one_and_a_move_is_one_question():
    clubs = ["荔园小学", "福田区荔园小学", "荔园小学", "百花小学", "百花小学"]
    sections = [section("U8", month, f"刘洋 {club}") for month, club in enumerate(clubs, 1)]
    assert outcomes(*sections) == ["new-1"] * 3 + ["? new-1"] * 2
    assert len(identify(COMMAND_LINE, sections)) == 2


def test_a_recurring_name_alone_is_one_question():
    [identification] = identify(COMMAND_LINE, [section("U8", month, "刘洋") for month in (1, 2)])
    assert identification.sure is None


def test_an_older_schoolmate_of_the_same_name_is_not_swallowed():
    register(BOY, "P2,王子轩,M,2018-01-01,南山实验小学", columns=COLUMNS)
    entry = "王子轩 南山实验"
    assert outcomes(section("U8", 1, entry), section("U10", 2, entry))[1] == "? P1 P2"


def test_an_approved_answer_is_remembered_through_a_merge(set_today):
    set_today("2025-03-10")
    register(BOY, "P2,李四,M,2016,", "P3,王某,M,,", columns=COLUMNS)
    report = office.report_of(AMATEUR, "2025-02-01", "P1-P2:1", name="U10")
    report.players = [
        ReportEntrant(no=1, id="P1", name="王子轩", club="智博俱乐部"),
        ReportEntrant(no=2, id="P2", name="李四"),
    ]
    office.approved(report)
    assert outcomes(section("U10", 3, "王子轩 智博")) == ["P1"]
    assert outcomes(section("U10", 2, "王子轩 智博")) == ["P1"]  # The same event, corrected.
    assert outcomes(section("U12", 2, "王子轩 智博")) == ["? P1"]
    merge("P3", "P1")
    assert outcomes(section("U10", 3, "王子轩 智博")) == ["P3"]


def test_an_answer_settles_the_same_entry_in_other_sections():
    register(BOY, columns=COLUMNS)
    answered = section("U10", 1, "王子轩 荔园小学", linked={1: player("P1").pk})
    assert outcomes(answered, section("U10", 2, "王子轩 荔园小学")) == ["P1", "P1"]


def test_near_names_with_a_records_birth_date_are_offered():
    load((Path(__file__).parent / "files/register.csv").read_text("utf-8"))
    births = {"王小朋": "1990-01-02", "Lund, Erik": "1980-02-02", "Ostergard, Lukas": "1970-03-04"}
    entrants = [{"name": name, "sex": "M", "birth_date": birth} for name, birth in births.items()]
    assert outcomes(section("Open", 3, *entrants)) == ["? A2", "A8", "? A11"]


def test_only_a_childs_own_officers_see_which_detail_fits(other_province_officer_actor, set_today):
    set_today("2025-03-10")
    register(f"{BOY},广东/深圳", columns=f"{COLUMNS},region")
    sections = [section("U10男子组", 3, "王梓轩 南山实验")]
    [own] = identify(COMMAND_LINE, sections)
    assert "The school or club is the same." in map(str, own.candidates[0].evidence)
    [other] = identify(other_province_officer_actor, sections)
    [candidate] = other.candidates
    assert (candidate.player.name, candidate.player.birth_date) == ("王**", None)
    assert list(map(str, candidate.evidence)) == [
        "The name sounds the same.",
        "The sex fits.",
        "Another detail agrees.",
    ]


def test_queries_do_not_grow_with_the_batch():
    names = [f"王{chr(0x4E20 + 7 * n)}轩" for n in range(30)]
    register(*(f"P{n},{name},M,2016,荔园小学" for n, name in enumerate(names)), columns=COLUMNS)

    def count(size):
        sections = [section("U10", 3, f"{name} 荔园小学") for name in names[:size]]
        with CaptureQueriesContext(connection) as queries:
            identify(COMMAND_LINE, sections)
        return len(queries)

    assert count(2) == count(30)
