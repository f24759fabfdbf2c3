"""Finding events by region, dates and system, on the page and in the API."""

import pytest

from tests.conftest import authority_at
from tests.office import AMATEUR, LOCAL, register, report_of, submitted

SCHOOL = "广东/深圳/南山/一小"


@pytest.fixture
def events(db, set_today):
    set_today("2025-03-20")
    register("A B C D")
    authority_at(SCHOOL)
    reports = {
        "school": report_of(AMATEUR, "2025-03-01", "A-B:1", authority=SCHOOL, name="一小杯"),
        "province": report_of(LOCAL, "2025-03-05", "A-C:1", authority="广东"),
        "national": report_of(AMATEUR, "2025-03-10", "A-D:1"),
    }
    return {submitted(report).section_id: name for name, report in reports.items()}


def test_the_page_and_the_api_find_the_same_events(client, events):
    cases = {
        "region=广东省": ["province", "school"],
        "region=广东/深圳/南山": ["school"],
        "region=深圳": ["school"],
        "region=深圳市/南山区": ["school"],
        "region=浙江": [],
        "since=2025-03-06": ["national", "province"],
        "until=2025-03-05": ["province", "school"],
        "since=2025-03-02&until=2025-03-10&system=chess-amateur": ["national", "school"],
    }
    for query, expected in cases.items():
        page = client.get(f"/tournaments/?{query}")
        assert [events[each.first.id] for each in page.context["tournaments"]] == expected
        assert "一小" not in page.text
        items = client.get(f"/api/v1/tournaments?{query}").json()["items"]
        assert [events[each["id"]] for each in items] == expected


def test_a_school_is_refused_like_a_place_that_is_not_there(client, events):
    typed = (SCHOOL, "深圳/南山/一小", "无处")
    replies = [client.get("/api/v1/tournaments", {"region": each}) for each in typed]
    assert [reply.status_code for reply in replies] == [400, 400, 400]
    assert replies[0].json() == replies[1].json() == replies[2].json()
    page = client.get("/tournaments/", {"region": SCHOOL})
    assert "There is no such region" in page.text
    assert not page.context["tournaments"]


def test_dates_in_the_wrong_order_are_refused(client, db):
    for address in ("/tournaments/", "/api/v1/tournaments"):
        reply = client.get(address, {"since": "2025-03-02", "until": "2025-03-01"})
        assert "cannot be before the first" in reply.text
