import pytest
from django.db import IntegrityError, transaction
from django.utils import translation

from accounts.actors import COMMAND_LINE
from accounts.audit import record, search_log
from accounts.models import AuditEntry
from common.findings import text

pytestmark = pytest.mark.django_db


@pytest.fixture
def log(arbiter_actor):
    record(COMMAND_LINE, "a", text("Invited %(name)s", name="陈静"), subject="tournament:1")
    record(
        COMMAND_LINE,
        "b",
        text("Mail"),
        subject="tournament:12",
        system="chess-local",
        authority_path="浙江/杭州",
    )
    record(
        arbiter_actor,
        "c",
        text("Disk"),
        system="draughts-64",
        authority_path="广东",
        reason="成绩录入有误",
    )


def actions(actor, words=""):
    return "".join(entry.action for entry in search_log(actor, words))


@pytest.mark.parametrize(
    ("member", "seen"),
    [
        ("officer", "cba"),
        ("other_province_officer", "b"),
        ("other_system_officer", "ca"),
        ("county_officer", ""),
    ],
)
def test_an_officer_sees_only_their_own_authority_and_systems(log, request, member, seen):
    assert actions(request.getfixturevalue(f"{member}_actor")) == seen


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("tournament:1", "a"),
        ("录入", "c"),
        ("陈静", "a"),
        ("邀请", "a"),
        ("arbiter 有误", "c"),
        ("arbiter 陈静", ""),
    ],
)
def test_the_log_is_searched_as_it_is_read(log, officer_actor, words, found):
    with translation.override("zh-hans"):
        assert actions(officer_actor, words) == found


def test_the_page_filters_by_system_and_date_and_is_for_officers(
    log, officer_client, arbiter_client
):
    assert (
        len(
            officer_client.get(
                "/desk/audit/", {"system": "chess-local", "since": "2020-01-01"}
            ).context["page"]
        )
        == 1
    )
    assert "No entry matches" in officer_client.get("/desk/audit/", {"until": "2020-01-01"}).text
    assert arbiter_client.get("/desk/audit/").status_code == 403


@pytest.mark.parametrize(
    "change", [lambda entries: entries.update(reason="no"), lambda entries: entries.delete()]
)
def test_the_database_itself_refuses_to_change_the_log(log, change):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        change(AuditEntry.objects.all())
