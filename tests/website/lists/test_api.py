import re

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from accounts.tokens import create_token
from common.http import api as limits
from publication.corrections.requests import Withdraw
from tests.office import AMATEUR, LOCAL, correct
from tests.website.lists.reading import api, downloaded


def test_following_next_gives_the_whole_list_once(client, events):
    address, numbers = f"/api/v1/lists/{AMATEUR}/2026-02-01?page_size=2&sex=M", []
    while address:
        page = client.get(address).json()
        numbers += [item["id"] for item in page["items"]]
        address = page["next"]
    assert (numbers, page["count"], page["page"]) == (["A1", "B", "A2"], 3, 2)


def test_a_page_past_the_stated_size_is_refused(client, events):
    reply = client.get(f"/api/v1/lists/{AMATEUR}/latest", {"page_size": 1001})
    assert reply.status_code == 422
    assert re.match("page_size: .*1000", reply.json()["detail"])


def test_the_index_leads_to_every_list(client, events):
    latest = {each["system"]: each["latest"] for each in api(client, "lists")["items"]}
    assert (latest[AMATEUR], latest["draughts-64"]) == ("2026-02-01", None)
    assert [each["date"] for each in api(client, f"lists/{AMATEUR}")["items"]] == [
        "2026-02-01",
        "2025-12-01",
        "2025-10-01",
    ]


def test_a_player_has_an_official_and_an_expected_rating(client, events):
    record = api(client, "players/A1")["systems"][0]
    assert (record["system"], record["official"]["rating"], record["expected"]["rating"]) == (
        AMATEUR,
        1607,
        1612,
    )
    assert [each["pending"] for each in record["events"]] == [True, False]
    assert record["events"][1]["result"] == {
        "games": 2,
        "score": 2,
        "average": 1500,
        "expected": 1.28,
        "change": 7.2,
        "first_rating": None,
    }


def test_an_unsigned_rating_is_withheld_from_a_player(client, events):
    record = next(each for each in api(client, "players/A2")["systems"] if each["system"] == LOCAL)
    assert (record["official"]["status"], record["official"]["rating"], record["expected"]) == (
        "withheld",
        None,
        None,
    )


def test_search_finds_a_masked_child_by_number_only(client, events):
    assert sorted(each["id"] for each in api(client, "players", q="wxm")["items"]) == ["A1", "A2"]
    assert api(client, "players", q="欧阳")["items"] == []
    [child] = api(client, "players", q="K7")["items"]
    assert (child["name"], child["masked"], child["fide_id"], child["ratings"][AMATEUR]) == (
        "欧**",
        True,
        None,
        1400,
    )


def test_an_event_has_its_results_once_it_is_rated(client, events):
    assert [each["id"] for each in api(client, "tournaments", stage="overdue")["items"]] == [
        events.overdue
    ]
    assert api(client, f"tournaments/{events.received}")["players"] == []
    event = api(client, f"tournaments/{events.listed}")
    assert [(each["id"], each["name"]) for each in event["players"]] == [
        ("A1", "王小明"),
        ("B", "张伟"),
        ("K7", "欧**"),
    ]
    assert event["games"][0] == {
        "round": 1,
        "white": 1,
        "black": 2,
        "outcome": "white",
        "played": True,
        "rated": True,
    }


def test_cached_replies_count_towards_the_rate_limit(client, events, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 2)
    replies = [client.get("/api/v1/lists") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert replies[-1]["Retry-After"] in replies[-1].json()["detail"]


def test_the_reference_has_every_operation_and_names_no_other_host(client, db):
    page = client.get("/api/v1/docs", headers={"accept-language": "zh-hans"}).text
    paths = api(client, "openapi.json")["paths"]
    assert "/api/v1/reports" in paths
    assert [path for path in paths if f"<code>{path}</code>" not in page] == []
    assert "items[].overall_rank" in page
    assert "一期名单" in page
    assert "://" not in page


ODD = [
    "%00",
    "9" * 30,
    "9" * 5000,
    "-1",
    "0",
    "0000-00-00",
    "9999-12-31",
    "2025-02-30",
    "%ED%A0%80",
    "%FF",
    "%0A",
    "²",
    "%25_",
]


def test_odd_values_cause_no_server_error(client, events):
    addresses = [
        *(
            f"/api/v1/lists/{AMATEUR}/latest?{name}=@"
            for name in ("page", "revision", "region", "title")
        ),
        *(f"/lists/{AMATEUR}/?{name}=@" for name in ("page", "revision", "region", "title", "sex")),
        *(
            f"/api/v1/{rest}"
            for rest in ("players/@", "players?q=@", "tournaments/@", "tournaments?q=@")
        ),
        *(
            f"{root}/lists/{AMATEUR}/{rest}"
            for root in ("", "/api/v1")
            for rest in ("@", "latest/revisions/@")
        ),
    ]
    asked = [address.replace("@", value) for address in addresses for value in ODD]
    assert [
        address for address in asked if client.get(address, follow=True).status_code >= 500
    ] == []


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_generated_requests_get_only_the_replies_that_the_schema_promises(
    transactional_db, events, arbiter_actor, mode
):
    correct(Withdraw(events.local))
    office = get_wsgi_application()
    schema = schemathesis.openapi.from_wsgi(
        "/api/v1/openapi.json",
        lambda environ, respond: office(environ | {"REMOTE_ADDR": "127.0.0.1"}, respond),
    )
    headers = {
        "Authorization": f"Bearer {create_token(arbiter_actor, 'test')}",
        "Accept-Encoding": "identity",
    }
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    answered = set()

    for operation in (each.ok() for each in schema.get_all_operations()):
        if mode.is_negative and "page" not in operation.query:
            continue  # It has little or nothing to get wrong.

        @settings(
            max_examples=15,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode))
        def ask(case):
            answered.add(case.call_and_validate(headers=headers, checks=checks).status_code)

        ask()
    assert {200, 404} <= answered if mode.is_positive else 422 in answered


def test_search_results_come_in_pages_without_a_count(client, events):
    first = api(client, "players", q="wxm", page_size=1)
    second = client.get(first["next"]).json()
    assert set(first) == {"page", "page_size", "next", "items"}
    assert sorted(item["id"] for item in first["items"] + second["items"]) == ["A1", "A2"]
    assert second["next"] is None


def test_the_api_and_the_csv_file_agree_on_every_column_of_the_file(client, events):
    items = api(client, f"lists/{AMATEUR}/2025-12-01")["items"]
    rows = downloaded(client, f"{AMATEUR}/2025-12-01.csv")
    assert len(rows) == 4
    for item, row in zip(items, rows, strict=True):
        assert {name: "" if item[name] is None else str(item[name]) for name in row} == row
