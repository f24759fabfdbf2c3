from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry
from common.findings import Refusal
from players.edition import current_edition
from players.matching.duplicates import Similarity, mark_distinct, scan_register, without_distinct
from players.models import Player
from players.privacy.consent import count_masked, count_masked_by_cause
from players.register import edit_player, register_players, set_consent
from tests import office
from tests.conftest import authority_at
from tests.players.helpers import merge, player, register

pytestmark = pytest.mark.django_db


def find_duplicates(actor):
    return without_distinct(scan_register(actor))


def newcomers(count, **facts):
    home = authority_at("")
    return [Player(**{"name": f"棋手{n}", "sex": "M", "home": home} | facts) for n in range(count)]


def test_assigned_numbers_pass_over_imported_ones(officer_actor):
    register("900000001,李娜,F,1990", "900000003,王伟,M,1990")
    added = register_players(officer_actor, newcomers(2) + newcomers(1, number="900000004"))
    assert [each.number for each in added] == ["900000002", "900000005", "900000004"]
    assert [player(each.number).pk for each in added] == [each.pk for each in added]


@pytest.mark.django_db(transaction=True)
def test_officers_who_register_at_once_get_different_numbers():
    def work(players):
        try:
            return [each.number for each in register_players(COMMAND_LINE, players)]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        numbers = [
            number for each in pool.map(work, [newcomers(5) for _ in range(8)]) for number in each
        ]
    assert len(set(numbers)) == Player.objects.count() == 40


@pytest.mark.parametrize(
    "facts",
    [
        {"number": "P1"},
        {"name": " "},
        {"sex": ""},
        {"title": "一级棋土"},
        {"number": "11010519491231002X"},
    ],
)
def test_a_bad_newcomer_stops_them_all(officer_actor, facts):
    register("P1,李娜,F,1990")
    with pytest.raises(Refusal):
        register_players(officer_actor, newcomers(2) + newcomers(1, **facts))
    assert Player.objects.count() == 1


def test_an_edit_is_in_the_history_and_the_audit_log_names_nobody(officer_actor):
    register("P1,王小明,M,2010-03-07")
    edition = current_edition()
    edit_player(officer_actor, "P1", "a slip", name="王 晓明", birth="2011", title="6级", sex="M")
    edited = player("P1")
    assert (edited.name, edited.birth_year, edited.birth_date, edited.title) == (
        "王晓明",
        2011,
        None,
        "六级棋士",
    )
    change = edited.changes.get()
    assert (change.user, change.reason, change.facts["name"]) == (
        officer_actor.user,
        "a slip",
        ["王小明", "王晓明"],
    )
    assert "sex" not in change.facts
    assert AuditEntry.objects.filter(subject="player:P1").count() == 1
    assert "明" not in str(list(AuditEntry.objects.values()))
    assert current_edition() > edition


def test_only_a_players_own_officers_change_the_record(
    arbiter_actor, other_province_officer_actor, county_officer_actor
):
    register("P1,王小明,M,广东/深圳/南山", "P2,李娜,F,浙江", columns="id,name,sex,region")
    for actor in (arbiter_actor, other_province_officer_actor):
        with pytest.raises(PermissionDenied):
            edit_player(actor, "P1", sex="F")
        with pytest.raises(PermissionDenied):
            set_consent(actor, ["P1", "P2"], "yes")
    with pytest.raises(PermissionDenied):
        edit_player(county_officer_actor, "P1", home_id=authority_at("浙江").pk)
    with pytest.raises(PermissionDenied):
        register_players(arbiter_actor, newcomers(1))
    assert set_consent(county_officer_actor, ["P1"], "yes") == 1


def test_consent_is_all_or_nothing_and_follows_a_merge(officer_actor):
    register("P1,王一,M,2020", "P2,王二,M,", "P3,王三,M,1980", "P4,王三,M,")
    merge("P3", "P4")
    with pytest.raises(Refusal, match="P9"):
        set_consent(officer_actor, ["P1", "P9"], "yes")
    assert set_consent(officer_actor, ["P4"], "no") == 1
    assert (count_masked(officer_actor), count_masked_by_cause(officer_actor)) == (
        3,
        {"young": 1, "ageless": 1, "refused": 1},
    )


@pytest.mark.parametrize(
    ("one", "other", "similarity"),
    [
        ("王小明,M,2010,1", "Li Na,F,1990,1", Similarity.OUTSIDE_ID),
        ("张伟,M,2010-03-07,", "張偉,F,2010-03-07,", Similarity.NAME_AND_DATE),
        ("王小明,M,2010-03-07,", "Xiaoming Wang,M,2010-03-07,", Similarity.NAME_AND_DATE),
        ("王小明,M,2010-03-07,", "王晓明,M,2010-03-07,", Similarity.SOUND_AND_DATE),
        ("王小明,M,2010-03-07,", "王小明,M,2010,", Similarity.NAME_AND_YEAR),
        ("王小明,M,2010,", "王小明,M,,", Similarity.NAME_ALONE),
        ("王小明,M,2010-03-07,", "王小明,M,2010-03-08,", None),
        ("王小明,M,2010,1", "王小明,M,2010,2", None),
        ("王小明,M,2010,", "王晓明,M,2010,", None),
    ],
)
def test_what_makes_two_records_likely_duplicates(officer_actor, one, other, similarity):
    register(f"P1,{one}", f"P2,{other}", columns="id,name,sex,birth_date,fide_id")
    assert [pair.similarity for pair in find_duplicates(officer_actor)] == (
        [similarity] if similarity else []
    )


@pytest.mark.parametrize(
    ("other", "similarity"),
    [
        ("张伟,M,,南山实验", Similarity.NAME_AND_CLUB),
        ("张玮,M,,南山实验", Similarity.SOUND_AND_CLUB),
        ("张玮,M,,荔园小学", None),
        ("张伟,M,2015,南山实验", None),
    ],
)
def test_a_school_finds_a_duplicate_among_many_namesakes(officer_actor, other, similarity):
    crowd = [f"P{n},张伟,M,{1980 + n}," for n in range(9)]
    rows = [*crowd, "A,张伟,M,2016,南山区实验小学", f"B,{other}"]
    register(*rows, columns="id,name,sex,birth_date,club")
    found = [pair.similarity for pair in find_duplicates(officer_actor)]
    assert found == ([similarity] if similarity else [])


def test_a_slip_is_found_however_the_school_is_shortened(officer_actor):
    register("A,周南,F,荔园小学", "B,周楠,F,福田区荔园小学", columns="id,name,sex,club")
    [pair] = find_duplicates(officer_actor)
    assert pair.similarity == Similarity.SOUND_AND_CLUB


def test_namesakes_of_one_event_are_not_duplicates(officer_actor, set_today):
    set_today("2025-03-10")
    register(
        "A,张伟,M,2016,荔园小学", "B,张伟,M,2016,荔园小学", columns="id,name,sex,birth_date,club"
    )
    assert len(find_duplicates(officer_actor)) == 1
    report = office.report_of(office.AMATEUR, "2025-02-01", "A-B:1")
    for entrant in report.players:
        entrant.name = "张伟"
    office.approved(report)
    assert find_duplicates(officer_actor) == []


def test_a_common_name_gives_only_its_likely_pairs_until_they_are_dismissed(officer_actor):
    register(*(f"P{n},张伟,M," for n in range(30)), "A,张伟,M,2010-03-07", "B,张玮,M,2010-03-07")
    assert [pair.ids for pair in find_duplicates(officer_actor)] == [
        (player("A").pk, player("B").pk)
    ]
    mark_distinct(officer_actor, "B", "A")
    assert find_duplicates(officer_actor) == []
