import pytest
from django.db import connection

from players.models import SearchKey
from players.register import edit_player, set_consent
from players.search.searching import search_public, search_staff
from tests.players.helpers import merge, register

pytestmark = pytest.mark.django_db


def found(query, search=search_public, **options):
    return [each.number for each in search(query, **options).players]


@pytest.mark.parametrize(
    ("name", "queries"),
    [
        (
            "王小明",
            "王|小|明|小明|王小|王　小明|wang|WangXiaoMing|wang xiao"
            "|xiaoming wang|xiaoming|ming|wxm|ＷＸＭ|p-7|P-7",
        ),
        ("張偉", "张伟|張|伟|zhangwei|zw"),
        ("张伟", "張偉|偉"),
        ("曾乐", "zengle|zengyue|zl"),
        ("单仇", "shan"),
        ("吕布", "lvbu|lubu|Lü Bu|lyu bu"),
        ("欧阳娜娜", "ouyang|nana ouyang|oynn|娜娜"),
        ("艾力·买买提", "艾力|买买提|艾力买买提|艾力·买"),
        ("Müller, José", "muller|jose|José Müller|mj"),
        ("O'Brien, Sean", "obrien|O’Brien|sean"),
    ],
)
def test_a_player_is_found_by(name, queries):
    register(f'P-7,"{name}",M,1980', "X1,黑桃,F,1980")
    assert {query: found(query) for query in queries.split("|")} == {
        query: ["P-7"] for query in queries.split("|")
    }


@pytest.mark.parametrize(
    "query", ["", " ", "%", "_", "\x00", "\ud800", "明小", "ceng", "王" * 5000]
)
def test_other_queries_find_nobody(query):
    register("P1,王小明,M,1980", "P2,曾一,M,1980")
    assert found(query) == found(query, search_staff) == []


def test_a_masked_player_is_found_by_number_only_until_consent_is_recorded(officer_actor):
    register("P1,王小明,M,,8600001", columns="id,name,sex,birth_date,fide_id")
    assert [found(query) for query in ("王", "小明", "wang", "wxm", "8600001")] == [[]] * 5
    assert [each.name for each in search_public("P1").players] == ["王**"]
    assert found("wxm", search_staff) == found("8600001", search_staff) == ["P1"]
    set_consent(officer_actor, ["P1"], "yes")
    assert found("小明") == ["P1"]


def test_whole_names_come_before_parts_and_exact_ones_first():
    register("P1,李王,M,1980", "P2,王伟东,M,1980", "P3,王伟,M,1980")
    assert found("王") == ["P3", "P2", "P1"]


def test_numbers_come_after_initials_until_a_digit_is_typed():
    register("ZJ1,王伟,M,1980", "P2,张杰,M,1980")
    assert (found("zj"), found("zj1")) == (["P2", "ZJ1"], ["ZJ1"])


def test_pages_hold_everyone_once_though_each_has_many_keys_that_match():
    register(*(f"P{n},乐乐乐,M,1980" for n in range(23)))
    pages = [search_public("l", page, size=5) for page in range(1, 7)]
    assert sorted(each.number for page in pages for each in page.players) == sorted(
        f"P{n}" for n in range(23)
    )
    assert [page.has_more for page in pages] == [True] * 4 + [False] * 2


def test_a_merged_record_leads_to_the_kept_one_unless_that_would_unmask_the_player(officer_actor):
    register("P1,王小明,M,1980", "P2,王晓明,M,1980", "P3,汪晓明,M,1980")
    merge("P2", "P3")
    merge("P1", "P2")
    assert found("汪") == found("P3") == found("xiaoming") == ["P1"]
    set_consent(officer_actor, ["P1"], "no")
    assert (found("汪"), found("P3")) == ([], ["P1"])


def test_a_renamed_player_is_found_by_the_new_name_only(officer_actor):
    register("P1,王小明,M,1980")
    edit_player(officer_actor, "P1", name="李大海")
    assert (found("小明"), found("ldh"), found("P1")) == ([], ["P1"], ["P1"])


def test_an_officer_searches_within_their_authority(county_officer_actor):
    register(
        "P1,王一,M,广东/深圳/南山,1", "P2,王二,M,广东/深圳,1", columns="id,name,sex,region,fide_id"
    )
    for query in ("王", "P", "1"):
        assert found(query, search_staff, within=county_officer_actor) == ["P1"]


def test_a_prefix_is_a_range_of_the_index_in_code_point_order():
    register("P1,王𠮷,M,1980", "P2,王一,M,1980", "P3,Zed,M,1980")
    keys = SearchKey.objects.filter(key__gte="=", key__lt=">").order_by("key", "player")
    assert [each.key for each in keys] == sorted(each.key for each in keys)
    if connection.vendor == "postgresql":
        connection.cursor().execute(
            "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off"
        )
    plan = keys.explain().lower()
    assert "index" in plan
    assert "sort" not in plan
    assert "temp b-tree" not in plan
