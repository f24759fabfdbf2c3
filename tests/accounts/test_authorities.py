import pytest
from django.core.exceptions import PermissionDenied
from django.utils import translation

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry, Authority
from accounts.places.authorities import AuthorityTree, add_authority, find_authority
from accounts.places.regions import PROVINCES, display_path
from common.findings import Refusal
from tests.conftest import authority_at

pytestmark = pytest.mark.django_db


def test_every_shipped_province_has_an_english_name():
    assert set(Authority.objects.filter(level="province").values_list("path", flat=True)) == set(
        PROVINCES
    )
    assert display_path("陕西/西安") == "Shaanxi/西安"
    with translation.override("zh-hans"):
        assert display_path("陕西/西安") == "陕西/西安"


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("", ""),
        ("全国", ""),
        ("广东省", "广东"),
        (" guangdong ", "广东"),
        ("广西壮族自治区", "广西"),
        ("广东省/深圳市", "广东/深圳"),
        ("广东省深圳市南山区", "广东/深圳/南山"),
        ("广东深圳", "广东/深圳"),
        ("广东 深圳", "广东/深圳"),
        ("中国／广东／深圳／", "广东/深圳"),
        ("广东-深圳-南山区", "广东/深圳/南山"),
        ("深圳市", "广东/深圳"),
        ("北京市/北京市/海淀区", "北京/海淀"),
        ("吉林省吉林市", "吉林/吉林"),
    ],
)
def test_a_path_is_found_however_it_is_typed(typed, path):
    for known in ("广东/深圳/南山", "北京/海淀", "吉林/吉林"):
        authority_at(known)
    assert find_authority(typed).path == path


def test_missing_levels_are_added_once_and_logged(django_assert_num_queries):
    tree = AuthorityTree()
    county = tree.find_or_add(COMMAND_LINE, "浙江省杭州市西湖区")
    assert (county.path, county.level, county.parent.level) == (
        "浙江/杭州/西湖区",
        "county",
        "city",
    )
    with django_assert_num_queries(0):
        assert tree.find_or_add(COMMAND_LINE, "浙江/杭州/西湖") == county
    assert AuditEntry.objects.filter(action="add_authority").count() == 2


@pytest.mark.parametrize("typed", ["广冬/深圳", "北京大学", "Atlantis"])
def test_an_unknown_province_is_refused_rather_than_added(typed):
    with pytest.raises(Refusal, match="No authority is known"):
        AuthorityTree().find_or_add(COMMAND_LINE, typed)


def test_two_places_with_one_short_name_are_kept_apart():
    tree = AuthorityTree()
    assert tree.find_or_add(COMMAND_LINE, "新疆/伊犁/伊宁市") != tree.find_or_add(
        COMMAND_LINE, "新疆/伊犁/伊宁县"
    )
    with pytest.raises(Refusal, match="could be any of"):
        tree.find("新疆/伊犁/伊宁")


@pytest.mark.parametrize(
    ("typed", "public"),
    [
        ("广东/深圳/南山/某某厂", "广东/深圳/南山"),
        ("广东/深圳/实验小学", "广东/深圳"),
        ("广东/深圳二中", "广东"),
    ],
)
def test_a_school_is_a_unit_at_any_depth_and_is_not_public(typed, public):
    unit = AuthorityTree().find_or_add(COMMAND_LINE, typed)
    assert (unit.level, unit.public_path) == ("unit", public)


def test_an_industry_association_ranks_as_a_province(officer_client):
    officer_client.post("/desk/people/authorities/", {"name": "火车头体协"})
    assert find_authority("火车头体协").level == "province"
    assert (
        "already there" in officer_client.post("/desk/people/authorities/", {"name": "广东省"}).text
    )


def test_an_officer_adds_only_below_their_own_authority(
    other_province_officer_actor, arbiter_actor
):
    assert (
        add_authority(other_province_officer_actor, authority_at("浙江"), "宁波市").path
        == "浙江/宁波"
    )
    for actor in (other_province_officer_actor, arbiter_actor):
        with pytest.raises(PermissionDenied):
            add_authority(actor, authority_at("广东"), "珠海")
        with pytest.raises(PermissionDenied):
            AuthorityTree().find_or_add(actor, "广东/珠海")
