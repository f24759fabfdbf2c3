import pytest

from players.models import Player
from players.privacy.public import (
    FIELD_RULES,
    PublicPlayer,
    Visibility,
    is_masked,
    mask,
    name_is_public,
    public_player,
    public_players,
)
from tests.players.helpers import merge, player, register

pytestmark = pytest.mark.django_db


def test_every_field_of_a_player_has_a_rule():
    assert set(FIELD_RULES) == {field.name for field in Player._meta.concrete_fields}


def test_the_public_projection_has_no_private_field():
    fields = {"region": "home", "merged_into_id": "merged_into"}
    shown = {fields.get(name, name) for name in PublicPlayer._fields} - {"masked"}
    assert shown == {field for field, rule in FIELD_RULES.items() if rule != Visibility.PRIVATE}


@pytest.mark.parametrize(
    ("today", "birth", "consent", "masked"),
    [
        ("2026-06-15", "2012-06-15", "", False),
        ("2026-06-15", "2012-06-16", "", True),
        ("2026-06-15", "2011", "", False),
        ("2026-12-30", "2012", "", True),
        ("2026-12-31", "2012", "", False),
        ("2026-02-28", "2012-02-29", "", True),
        ("2026-03-01", "2012-02-29", "", False),
        ("2028-02-29", "2014-02-28", "", False),
        ("2028-02-29", "2014-03-01", "", True),
        ("2026-06-15", "", "", True),
        ("2026-06-15", "", "yes", False),
        ("2026-06-15", "2020", "yes", False),
        ("2026-06-15", "1970", "no", True),
    ],
)
def test_rows_queries_and_the_projection_agree_on_who_is_masked(
    set_today, today, birth, consent, masked
):
    set_today(today)
    register(f"P1,王小明,M,{birth},{consent}", columns="id,name,sex,birth_date,consent")
    assert is_masked(player("P1")) is masked
    assert Player.objects.exclude(name_is_public()).exists() is masked
    assert Player.objects.filter(name_is_public()).exists() is not masked
    assert public_player("P1").name == ("王**" if masked else "王小明")


@pytest.mark.parametrize(
    ("name", "shown"), [("王伟", "王**"), ("欧阳小明", "欧**"), ("smith, John", "S."), ("", "**")]
)
def test_a_mask_hides_even_the_length_of_a_name(name, shown):
    assert mask(name) == shown


def test_a_masked_player_shows_no_outside_id_and_nobody_shows_a_school(django_assert_num_queries):
    columns = "id,name,sex,consent,fide_id,fmjd_id,region"
    register(
        "P1,王小明,M,no,8600001,17,广东/深圳/南山/实验小学",
        "P2,李娜,F,yes,8600002,18,广东/深圳",
        columns=columns,
    )
    ids = list(Player.objects.order_by("id").values_list("id", flat=True))
    with django_assert_num_queries(1):
        shown = public_players(ids)
    assert [(each.fide_id, each.fmjd_id, each.region) for each in map(shown.get, ids)] == [
        ("", "", "广东/深圳/南山"),
        ("8600002", "18", "广东/深圳"),
    ]


def test_a_merged_record_cannot_show_a_name_that_the_kept_one_hides():
    register("P1,王小明,M,no", "P2,王小明,M,yes", columns="id,name,sex,consent")
    merge("P1", "P2")
    assert public_player("P2").name == "王**"
    assert is_masked(player("P2"))
