import pytest
from django.urls import reverse

from accounts.models import AuditEntry
from players.models import Player
from ratings.approval.programs import set_accepted_programs
from ratings.models import Approval
from ratings.storage.results import read_results
from tests.desks.officer.pages import PAPERWORK, clean_report, hidden, send, words
from tests.office import AMATEUR, DRAUGHTS, LOCAL, open_with, player, register, report_of, submitted
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.links import Link
from tournaments.report import Reading, ReportEntrant
from tournaments.submissions.drafts import copy_version, edit_draft, start_draft
from tournaments.submissions.submitting import submit

TOGETHER = "/desk/officer/approve/"


@pytest.fixture(autouse=True)
def _players(db, set_today):
    set_today("2025-03-05")
    register("A B C D")


def review_of(client, submission):
    return client.get(reverse("officer:review", args=[submission.section_id]))


def resubmit(actor, submission):
    draft = copy_version(actor, submission.section)
    edit_draft(actor, draft, place="Another hall")
    submit(actor, draft)


def with_a_namesake(actor):
    """A report whose second entrant is declared new, though B has the same name."""
    report = report_of(AMATEUR, "2025-03-01", "A-B:1", **PAPERWORK)
    report.players[1] = ReportEntrant(no=2, name="Player B")
    draft = start_draft(actor, Reading(report))
    identify_entrants(actor, draft, {2: Link(kind="newcomer", sex="M")})
    submit(actor, draft)
    return draft


def test_a_clean_report_shows_its_changes_and_is_approved_in_one_step(
    arbiter_actor, officer_client
):
    page = review_of(officer_client, clean_report(arbiter_actor, "2025-03-01"))
    assert "+5" in words(page)
    assert "for the list of 1 Apr 2025" in words(send(officer_client, page, approve=""))
    assert Approval.objects.get().reasons == {}


def test_each_breach_needs_a_reason_and_a_refusal_keeps_what_was_typed(
    arbiter_actor, officer_client
):
    page = review_of(
        officer_client, clean_report(arbiter_actor, "2025-03-01", rounds=5, minutes=10)
    )
    refused = send(
        officer_client, page, approve="", reason_rounds="Typhoon", comment="Half a thought"
    )
    assert not Approval.objects.exists()
    assert "needs a waiver" in words(refused)
    assert 'value="Typhoon"' in refused.text
    assert "Half a thought" in refused.text
    send(officer_client, refused, approve="", reason_rounds="Typhoon", reason_waive="Agreed")
    assert Approval.objects.get().reasons == {"rounds": "Typhoon", "time": "Agreed"}


@pytest.mark.parametrize("button", ["approve", "return"])
def test_a_version_sent_in_meanwhile_is_not_decided_unseen(arbiter_actor, officer_client, button):
    submission = clean_report(arbiter_actor, "2025-03-01")
    page = review_of(officer_client, submission)
    resubmit(arbiter_actor, submission)
    refused = send(officer_client, page, comment="No", **{button: ""})
    submission.section.refresh_from_db()
    assert submission.section.state == "submitted"
    assert "has changed since you opened it" in words(refused)
    assert "Another hall" in words(refused)


def test_one_reason_for_all_does_not_waive_a_breach_that_arose_unseen(
    arbiter_actor, officer_actor, officer_client
):
    page = review_of(officer_client, clean_report(arbiter_actor, "2025-03-01", rounds=5))
    set_accepted_programs(officer_actor, AMATEUR, ["Vega"])
    refused = send(officer_client, page, approve="", reason_waive="Typhoon")
    assert "A breach has arisen" in words(refused)
    send(officer_client, refused, approve="", reason_waive="Typhoon")
    assert Approval.objects.get().reasons.keys() == {"rounds", "program"}


def test_returning_needs_a_comment(arbiter_actor, officer_client):
    submission = clean_report(arbiter_actor, "2025-03-01")
    refused = send(officer_client, review_of(officer_client, submission), **{"return": ""})
    assert "Say what the arbiter should change" in words(refused)
    send(officer_client, refused, comment="Round 2 is missing", **{"return": ""})
    page = review_of(officer_client, submission)
    assert "Round 2 is missing" in words(page)
    assert 'name="approve"' not in page.text


def test_ones_own_report_is_flagged_and_logged(officer_actor, officer_client):
    page = review_of(officer_client, clean_report(officer_actor, "2025-03-01"))
    assert "This is your own report" in words(page)
    send(officer_client, page, approve="")
    assert AuditEntry.objects.get(action="approve").details["own_report"]


def test_a_lifted_protection_is_shown_before_it_can_be_approved(officer_client):
    open_with(DRAUGHTS, "2025-01-01", A=2390, B=2100)
    report = report_of(DRAUGHTS, "2025-03-01", "A-B:=")
    report.players[0].rank = 1
    page = review_of(officer_client, submitted(report))
    assert page.context["assessment"].review.results[1].change == 0
    decision = {
        "champion_unprotected": "on",
        "reason_champion_unprotected": "Walked out",
        "reason_waive": "Test",
    }
    shown = send(officer_client, page, approve="", **decision)
    assert not Approval.objects.exists()
    working = officer_client.get(shown.context["assessment"].changes[0].working_url)
    assert "−10.2" in words(shown)
    assert "−10.2" in words(working)
    send(officer_client, shown, approve="", **decision)
    approval = Approval.objects.get()
    assert read_results(approval.pk)[0].change == -1020
    assert approval.reasons["champion_unprotected"] == "Walked out"


def test_an_arbiters_request_for_a_founding_event_can_be_declined(officer_client):
    page = review_of(
        officer_client, submitted(report_of(DRAUGHTS, "2025-03-01", "A-B:1", founding=True))
    )
    assert page.context["decision_forms"].terms["founding"].value()
    send(officer_client, send(officer_client, page), approve="", reason_waive="Test")
    assert not Approval.objects.get().event.terms.founding


def test_a_standard_is_checked_and_needs_its_reason(arbiter_actor, officer_client):
    submission = submitted(report_of(LOCAL, "2025-03-01", "A-B:1", level="province"), arbiter_actor)
    refused = send(officer_client, review_of(officer_client, submission), approve="", cm="2500")
    assert "Please fix the marked fields" in words(refused)
    shown = send(officer_client, refused, cm="1401")
    assert "Setting the standard (Cm) needs a reason" in words(
        send(officer_client, shown, approve="", cm="1401")
    )
    send(officer_client, shown, approve="", cm="1401", reason_cm="A weak field")
    assert Approval.objects.get().event.terms.cm == 1401


def test_a_newcomer_can_be_identified_as_a_likely_duplicate(arbiter_actor, officer_client):
    page = review_of(officer_client, with_a_namesake(arbiter_actor))
    assert "Player B may be in the register already" in words(page)
    assert "1 of them will have a masked name" in words(page)
    send(officer_client, send(officer_client, page, identify="2:B"), approve="")
    assert Approval.objects.get().event.entrants[1].player == player("B").pk
    assert Player.objects.count() == 4


def test_a_refused_approval_leaves_its_newcomers_new(arbiter_actor, officer_client, set_today):
    set_today("2025-03-14")
    refused = send(
        officer_client, review_of(officer_client, with_a_namesake(arbiter_actor)), approve=""
    )
    assert (len(refused.context["assessment"].newcomers), Player.objects.count()) == (1, 4)


def test_a_fee_recorded_on_the_page_lifts_its_breach(arbiter_actor, officer_client):
    page = review_of(officer_client, clean_report(arbiter_actor, "2025-03-01", entry_fees=1000))
    assert page.context["assessment"].breaches
    assert not send(officer_client, page, fee="paid").context["assessment"].breaches


def test_recording_the_fee_keeps_the_reason_for_the_other_breach(arbiter_actor, officer_client):
    report = clean_report(arbiter_actor, "2025-03-01", entry_fees=1000, rounds=3)
    page = review_of(officer_client, report)
    assert len(page.context["decision_forms"].waivers) == 2
    page = send(officer_client, page, fee="paid", reason_waive="A storm")
    assert len(page.context["decision_forms"].waivers) == 1
    assert 'name="reason-waive" value="A storm"' in page.text


def test_only_clean_reports_are_approved_together_each_as_it_was_seen(
    arbiter_actor, officer_client
):
    kept = clean_report(arbiter_actor, "2025-03-01", "A-C:1", name="Kept")
    moved = clean_report(arbiter_actor, "2025-03-02", "B-D:0", name="Moved")
    short = clean_report(arbiter_actor, "2025-03-03", "C-D:=", name="Short", rounds=3)
    namesake = with_a_namesake(arbiter_actor)
    page = officer_client.get(TOGETHER)
    assert [each.versions for each in page.context["clean"]] == [[kept], [moved]]
    resubmit(arbiter_actor, moved)
    ticked = [
        f"{each.section_id}:{each.pk}.{each.edits}" for each in (moved, short, namesake, kept)
    ]
    done = words(officer_client.post(TOGETHER, hidden(page) | {"report": ticked}, follow=True))
    assert [approval.name for approval in Approval.objects.all()] == ["Kept"]
    assert "Moved: This version is no longer awaiting approval" in done
    assert "Short: It now needs a review of its own" in done
