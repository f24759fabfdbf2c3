"""The officer's desk, for a tournament of several sections."""

from decimal import Decimal

import pytest
from django.urls import reverse

from accounts.actors import COMMAND_LINE, Actor, NotPermitted
from accounts.models import Notice
from common.findings import Refusal
from ratings.approval.approving import DecidedVersion, approve_sections
from ratings.approval.decisions import Decisions
from ratings.models import Approval
from tests.conftest import client_of, make_user
from tests.desks.officer.pages import PAPERWORK, send, words
from tests.office import LOCAL, register
from tests.tournaments.weekend import weekend
from tournaments.models import FeePayment, Section
from tournaments.submissions.drafts import copy_version, edit_draft
from tournaments.submissions.reminders import remind_arbiters
from tournaments.submissions.submitting import submit, submit_tournament
from tournaments.submissions.whole import BOTH_CHESS_SYSTEMS, open_drafts

INBOX = "/desk/officer/"
UNPAID = "fee"


@pytest.fixture(autouse=True)
def _players(db, set_today):
    register("A B C D")
    set_today("2025-03-05")


def sent(actor, systems=(), **facts):
    return submit_tournament(actor, weekend(actor, systems=systems, **PAPERWORK | facts))


def review_of(client, versions):
    return client.get(reverse("officer:review_tournament", args=[versions[0].section_id]))


def states():
    return list(Section.objects.order_by("pk").values_list("state", flat=True))


def test_a_tournament_is_one_row_and_one_reason_approves_it(officer_client, arbiter_actor):
    versions = sent(arbiter_actor, organiser_qualified=False)
    inbox = officer_client.get(INBOX)
    assert len(inbox.context["summaries"][0].items) == 1
    assert "春季赛 Sections: 2" in words(inbox)

    page = review_of(officer_client, versions)
    (shared,) = page.context["waiting"].shared_findings
    assert shared.code == "organiser"
    assert words(page).count(str(shared.message)) == 1
    refused = send(officer_client, page, approve="")
    assert len(refused.context["refusal"].findings) == 1
    assert states() == ["submitted", "submitted"]

    send(officer_client, refused, approve="", reason_waive="Checked")
    assert [each.reasons for each in Approval.objects.all()] == [{"organiser": "Checked"}] * 2
    assert Notice.objects.filter(key__startswith="approved").count() == 1


def test_a_section_is_returned_alone_and_a_stale_page_approves_nothing(
    officer_client, arbiter_actor
):
    versions = sent(arbiter_actor)
    page = review_of(officer_client, versions)
    assert "Choose the section" in words(send(officer_client, page, **{"return": ""}))
    after = send(officer_client, page, group=2, comment="Round 1", **{"return": ""})
    assert "Round 1" not in words(after)
    assert states() == ["submitted", "returned"]
    submit(arbiter_actor, copy_version(arbiter_actor, versions[1].section))
    assert "has changed" in words(send(officer_client, page, approve=""))
    assert states() == ["submitted", "submitted"]


def test_one_sections_breach_stops_them_all(arbiter_actor):
    tournament = weekend(arbiter_actor, **PAPERWORK)
    edit_draft(arbiter_actor, open_drafts(arbiter_actor, tournament)[1], rounds=3)
    versions = submit_tournament(arbiter_actor, tournament)
    with pytest.raises(Refusal, match="U10: "):
        approve_sections(COMMAND_LINE, [DecidedVersion(each, Decisions()) for each in versions])
    assert states() == ["submitted", "submitted"]
    assert not Approval.objects.exists()


def test_the_fee_is_counted_once(officer_client, arbiter_actor):
    versions = sent(arbiter_actor, BOTH_CHESS_SYSTEMS, entry_fees=1000)
    assert words(officer_client.get(INBOX)).count("¥30.00") == 1
    page = review_of(officer_client, versions)
    assert len(page.context["waiting"].to_waive[UNPAID]) == 1
    page = send(officer_client, page, fee="paid")
    assert [each.amount for each in FeePayment.objects.all()] == [Decimal("30.00")]
    assert UNPAID not in page.context["waiting"].to_waive
    assert "¥" not in words(officer_client.get(INBOX))
    assert UNPAID in send(officer_client, page, fee="unpaid").context["waiting"].to_waive


def test_a_province_approves_only_the_local_sections(arbiter_actor):
    versions = sent(arbiter_actor, BOTH_CHESS_SYSTEMS, level="city")
    officer = make_user("province", "officer", "广东")
    with pytest.raises(NotPermitted):
        approve_sections(Actor.of(officer), [DecidedVersion(v, Decisions()) for v in versions])
    client = client_of(officer)
    send(client, review_of(client, versions), approve="", reason_waive="Checked")
    assert list(Approval.objects.values_list("system", flat=True)) == [LOCAL, LOCAL]


def test_a_clean_tournament_is_one_tick(officer_client, arbiter_actor):
    sent(arbiter_actor)
    page = officer_client.get(reverse("officer:approve_together"))
    (waiting,) = page.context["clean"]
    send(officer_client, page, report=f"{waiting.sections[0].pk}:{waiting.stamp}")
    assert states() == ["approved", "approved"]


def test_the_arbiter_is_reminded_once(arbiter_actor, set_today):
    weekend(arbiter_actor, systems=BOTH_CHESS_SYSTEMS)
    set_today("2025-03-11")
    remind_arbiters()
    remind_arbiters()
    assert Notice.objects.count() == 1
