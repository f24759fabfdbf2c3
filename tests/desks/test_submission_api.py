import pytest

from accounts.tokens import create_token
from tests.tournaments.events import (
    NAMES,
    by_name,
    numbered,
    register,
    report_of,
    with_first_result_changed,
)
from tournaments.models import Section, as_json
from tournaments.submissions.uploads import upload_folder


def bearer(actor):
    return {"Authorization": f"Bearer {create_token(actor, 'test')}"}


@pytest.fixture
def post(client, arbiter_actor):
    register(*NAMES[:4])

    def send(report, query="", actor=arbiter_actor):
        body = report if isinstance(report, str | bytes) else as_json(report)
        return client.post(
            f"/api/v1/reports{query}", body, "application/json", headers=bearer(actor)
        )

    return send


def test_a_report_is_submitted_in_the_tokens_name_and_its_breaches_come_back(post, arbiter):
    reply = post(report_of(numbered()))
    event = Section.objects.get()
    assert reply.status_code == 201
    assert reply.json()["id"] == event.pk
    assert event.state == "submitted"
    assert event.arbiter == arbiter
    assert "program" in [finding["code"] for finding in reply.json()["findings"]]


def test_a_log_in_is_no_token(arbiter_client):
    assert arbiter_client.post("/api/v1/reports", "{}", "application/json").status_code == 401


def test_a_refused_report_stores_nothing_and_gives_each_cause(post):
    reply = post(report_of(by_name("赵一鸣", "新人", sex="M")))
    assert reply.status_code == 422
    assert [finding["code"] for finding in reply.json()["findings"]] == ["unsettled"] * 2
    assert "broken at line 1" in post("{").text
    assert not Section.objects.exists()
    assert not upload_folder().exists()


def test_newcomers_are_entered_on_request(post):
    report = report_of(by_name("甲新", "乙新", sex="M"))
    assert post(report, "?register_new=true").status_code == 201


def test_the_encoding_can_be_chosen(post):
    report = report_of(by_name("甲新", "乙新", sex="M"))
    body = as_json(report).encode("big5", "ignore")
    assert "gb18030" in post(body, "?encoding=rot13").json()["detail"]
    assert post(body, "?register_new=true&encoding=Big5").status_code == 201
    assert [each.name for each in Section.objects.get().current.report.players] == [
        "甲新",
        "乙新",
    ]


def test_sending_twice_is_refused_but_a_new_version_is_taken(post):
    report = report_of(numbered())
    event = post(report).json()["id"]
    assert post(report).json()["findings"][0]["code"] == "duplicate"
    assert post(with_first_result_changed(report), f"?event={event}").json()["version"] == 2


def test_a_token_reaches_only_its_users_events_and_systems(
    post, client, arbiter_actor, other_arbiter_actor, other_system_officer_actor
):
    report = report_of(numbered())
    event = post(report).json()["id"]
    address = f"/api/v1/reports/{event}"
    assert client.get(address, headers=bearer(arbiter_actor)).json()["state"] == "submitted"
    assert client.get(address, headers=bearer(other_arbiter_actor)).status_code == 404
    assert post(report, f"?event={event}", other_arbiter_actor).status_code == 404
    assert post(report, actor=other_system_officer_actor).status_code == 403


def test_the_events_rules_are_attached_after_the_report(post, client, arbiter_actor):
    receipt = post(report_of(numbered(), system="draughts-100")).json()
    assert "event-rules" in [finding["code"] for finding in receipt["findings"]]

    def attach(data):
        address = f"/api/v1/reports/{receipt['id']}/rules?name=规程.pdf"
        return client.post(address, data, "application/pdf", headers=bearer(arbiter_actor))

    assert attach(b"").status_code == 422
    findings = attach(b"Nine rounds").json()["findings"]
    assert "event-rules" not in [finding["code"] for finding in findings]
    rules = Section.objects.get().rules
    assert (rules.name, rules.path.read_bytes()) == ("规程.pdf", b"Nine rounds")
