import re

import pytest
from django.utils.html import strip_tags

from rating_engine import RULEBOOKS
from rating_engine.wording import COMMON_CLAUSES

pytestmark = pytest.mark.django_db


def words_of(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


@pytest.mark.parametrize("system", RULEBOOKS)
def test_every_rule_that_an_explanation_cites_has_an_anchor(client, system):
    rulebook = RULEBOOKS[system]
    anchors = set(re.findall(r'id="([A-Z]\d+)"', client.get(f"/rules/{system}/").text))
    cited = {rulebook.clause(code).rule for code in [*rulebook.clauses, *COMMON_CLAUSES]}
    assert cited - {""} <= anchors


@pytest.mark.parametrize(
    ("system", "row"),
    [
        ("draughts-64", "The lowest K applies above 2400 2200"),
        ("chess-amateur", "候补棋协大师 1850 1650"),
        ("chess-local", "City 1600 1201"),
    ],
)
def test_a_page_has_the_systems_own_figures_and_both_tables(client, system, row):
    words = words_of(client.get(f"/rules/{system}/"))
    assert all(
        each in words for each in (row, "0.66 +117 0.34 −117", "620–735 0.99 0.01 ≥ 736 1.00 0.00")
    )


def test_readings_are_marked_and_said_to_be_unconfirmed(client):
    words = words_of(client.get("/rules/draughts-100/"))
    assert "[R] Team events have no protected champion." in words
    assert "No federation has yet confirmed these readings." in words


def test_the_page_is_in_chinese_too(client):
    words = words_of(client.get("/rules/chess-local/", headers={"accept-language": "zh-hans"}))
    assert "[R] 实施细则未规定名单日期，由主管单位确定。" in words
    assert "名单日期 1月1日" in words


def test_the_index_leads_to_every_system_and_no_other_has_a_page(client):
    page = client.get("/rules/").text
    assert all(f'href="/rules/{system}/"' in page for system in RULEBOOKS)
    assert client.get("/rules/go/").status_code == 404
