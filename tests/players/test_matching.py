import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.matching.one_section import match_section
from players.matching.sections import SectionToMatch
from players.names import names_agree
from tests.players.helpers import merge, register
from tournaments.report import ReportEntrant

pytestmark = pytest.mark.django_db


def match_entrants(entrants):
    return list(match_section(SectionToMatch(entrants)).values())


def match(name, **facts):
    return match_entrants([ReportEntrant(no=1, name=name, **facts)])[0]


def proposed(found):
    return [each.player.number for each in found.candidates]


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("张伟", "張偉", True),
        ("王小明", "Wang, Xiaoming", True),
        ("王小明", "Xiao-Ming WANG", True),
        ("曾小明", "Zeng Xiaoming", True),
        ("吕行", "Lyu Hang", True),
        ("李和", "Li Huo", True),
        ("Smith, John", "john smith", True),
        ("Smith, J.", "John Smith", True),
        ("Smith, John", "Smith, John Paul", True),
        ("王小明", "王晓明", False),
        ("王小明", "王小", False),
        ("王小明", "Wang Xiaohong", False),
        ("Smith, John", "Smith, Jane", False),
        ("Smith", "Smith, John", False),
        ("Wang Xiao", "Wang Xiao Ming", False),
        ("J. S.", "John Smith", False),
    ],
)
def test_which_names_agree(one, other, agree):
    assert names_agree(one, other) is names_agree(other, one) is agree


@pytest.mark.parametrize(
    ("facts", "by"),
    [
        ({"id": "007"}, "number"),
        ({"fide_id": "8600001"}, "fide_id"),
        ({"fmjd_id": "17"}, "fmjd_id"),
        ({"fide_id": "007"}, "number"),
        ({"fide_id": "17"}, "fmjd_id"),
        ({"id": "unknown", "fide_id": "8600001"}, "fide_id"),
    ],
)
def test_a_number_or_id_links_when_the_name_agrees(facts, by):
    register("007,王小明,M,8600001,17", "008,王小明,M,,", columns="id,name,sex,fide_id,fmjd_id")
    found = match("Wang, Xiaoming", **facts)
    assert (found.player.number, found.by, found.problem) == ("007", by, None)


def test_a_number_under_another_name_links_nobody_even_with_a_good_fide_id():
    register("P1,李娜,F,", "P2,王小明,M,8600001", columns="id,name,sex,fide_id")
    found = match("王小明", id="P1", fide_id="8600001")
    assert (found.player, found.unambiguous, proposed(found)) == (None, False, ["P2", "P1"])
    assert "another name" in str(found.problem)


def test_a_fide_id_that_is_a_strangers_number_means_nothing():
    register("8600001,李娜,F,1990")
    found = match("王小明", fide_id="8600001")
    assert (found.player, found.problem, found.candidates) == (None, None, [])


def test_an_id_that_two_records_hold_links_neither():
    register("P1,王小明,M,1", "P2,王小明,M,1", columns="id,name,sex,fide_id")
    found = match("王小明", fide_id="1")
    assert (found.player, found.unambiguous, sorted(proposed(found))) == (None, False, ["P1", "P2"])


def test_a_merged_number_or_name_leads_to_the_kept_record():
    register("P1,王小明,M,2010", "P2,汪小明,M,")
    merge("P1", "P2")
    assert match("汪小明", id="P2").player.number == match("王小明", id="P2").player.number == "P1"
    assert (proposed(match("汪小明")), match("汪小明").unambiguous) == (["P1"], True)


def test_two_entrants_are_never_one_player():
    register("P1,王小明,M,2010")
    for facts in ({"id": "P1"}, {}):
        found = match_entrants([ReportEntrant(no=no, name="王小明", **facts) for no in (1, 2)])
        assert [(each.player, each.unambiguous, proposed(each)) for each in found] == [
            (None, False, ["P1"])
        ] * 2
    found = match_entrants(
        [ReportEntrant(no=1, name="王小明", id="P1"), ReportEntrant(no=2, name="王小明")]
    )
    assert found[1].candidates == []


def test_a_name_alone_gives_ranked_candidates_and_no_link():
    register("P1,王晓明,M,", "P2,Xiaoming Wang,M,", "P3,王小明,M,", "P4,王小明,F,", "P5,王大明,M,")
    found = match("王小明", sex="M")
    assert found.player is None
    assert [(each.player.number, each.differs) for each in found.candidates] == [
        ("P3", False),
        ("P2", False),
        ("P1", False),
        ("P4", True),
    ]


@pytest.mark.parametrize(
    ("rows", "birth", "unambiguous"),
    [
        (["P1,王小明,M,2014"], None, True),
        (["P1,王小明,M,2014"], "2013", False),
        (["P1,王小明,M,2014-03-07", "P2,王小明,M,2012"], "2014", True),
        (["P1,王小明,M,2014", "P2,王小明,M,2012"], None, False),
        (["P1,王小明,M,2014", "P2,王小明,M,"], "2014", False),
        (["P1,王小明,M,2014", "P2,王晓明,M,2014"], "2014", True),
        (["P1,王小明,M,", "P2,王晓明,M,2014"], "2014", False),
        (["P1,王晓明,M,2014"], "2014", False),
    ],
)
def test_a_candidate_is_unambiguous_only_if_nobody_else_fits(rows, birth, unambiguous):
    register(*rows)
    found = match("王小明", birth_date=birth)
    assert (found.unambiguous, proposed(found)[0]) == (unambiguous, "P1")


def test_the_right_namesake_comes_first_among_many():
    register(*(f"P{year},张伟,M,{year}" for year in range(1990, 2010)))
    found = match("Wei Zhang", birth_date="2005")
    assert (proposed(found)[0], len(found.candidates), found.unambiguous) == ("P2005", 8, True)


def test_a_large_event_takes_as_many_queries_as_a_small_one():
    register(*(f"P{n},棋手{n},M,1990" for n in range(300)))
    counts = []
    for size in (4, 300):
        entrants = [
            ReportEntrant(no=n, name=f"棋手{n}", id=f"P{n}" if n % 2 else None) for n in range(size)
        ]
        with CaptureQueriesContext(connection) as queries:
            found = match_entrants(entrants)
            assert all((each.player or each.candidates[0].player).home.path == "" for each in found)
        counts.append(len(queries))
    assert counts[0] == counts[1]
