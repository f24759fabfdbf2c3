from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import resolve, reverse

from accounts.models import AuditEntry, Notice
from common.findings import Refusal
from tests.tournaments.events import (
    NAMES,
    codes,
    drafted,
    mark,
    numbered,
    register,
    report_of,
    stored,
    submitted,
)
from tournaments.submissions.announcing import announce
from tournaments.submissions.drafts import copy_version
from tournaments.submissions.history import EVENT_PAGE, OFFICERS_DESK
from tournaments.submissions.submitting import cancel, record_fee, return_submission, submit
from tournaments.validation.submission_findings import check_submission


@pytest.fixture
def report(db):
    register(*NAMES[:4])
    return report_of(numbered())


def test_submitting_gives_a_receipt_and_tells_the_events_officers(
    arbiter_actor, officer, other_province_officer, report
):
    submission = submitted(arbiter_actor, report)
    assert (stored(submission).state, stored(submission).current) == ("submitted", submission)
    assert {notice.user for notice in Notice.objects.all()} == {arbiter_actor.user, officer}
    assert (
        Notice.objects.get(read_at=None).user == arbiter_actor.user
    )  # The officer's inbox has the report itself.
    assert AuditEntry.objects.filter(action="submit", user=arbiter_actor.user).count() == 1


def test_notices_lead_to_real_pages():
    assert EVENT_PAGE.format(7) == reverse("arbiter:event", args=[7])
    assert resolve(OFFICERS_DESK).view_name == "officer:inbox"


def test_every_missing_fact_is_named_at_once_but_a_time_control_is_not_required(
    arbiter_actor, report
):
    draft = drafted(arbiter_actor, report_of(numbered(), name=None, level=None, minutes=None))
    with pytest.raises(Refusal) as refusal:
        submit(arbiter_actor, draft)
    assert codes(refusal.value.findings) == ["missing-fact", "missing-fact"]
    assert (stored(draft).state, stored(draft).first_submitted_at) == ("draft", None)


def test_an_event_that_is_not_over_is_a_breach(arbiter_actor, report, set_today):
    draft = drafted(arbiter_actor, report)
    set_today("2025-03-01")
    assert "not-over" in codes(check_submission(draft))
    set_today("2025-03-02")
    assert "not-over" not in codes(check_submission(draft))


def test_the_first_submission_stops_the_clock_even_if_it_is_returned(
    arbiter_actor, officer_actor, report, set_today
):
    set_today("2025-03-05")
    first = submitted(arbiter_actor, report)
    return_submission(officer_actor, first, "Round 2 is wrong.")
    assert (stored(first).state, stored(first).due) == ("returned", None)
    assert Notice.objects.filter(user=arbiter_actor.user, key__startswith="returned").count() == 1
    set_today("2025-04-05")
    submit(arbiter_actor, copy_version(arbiter_actor, first.section))
    assert (stored(first).current.version, stored(first).first_submitted_at.date()) == (
        2,
        date(2025, 3, 5),
    )


def test_a_return_is_tied_to_the_version_that_the_officer_saw(arbiter_actor, officer_actor, report):
    first = submitted(arbiter_actor, report)
    submit(arbiter_actor, copy_version(arbiter_actor, first.section))
    with pytest.raises(Refusal, match="no longer awaiting"):
        return_submission(officer_actor, first, "Too late.")


def test_a_return_needs_an_officer_and_a_comment(arbiter_actor, officer_actor, report):
    first = submitted(arbiter_actor, report)
    with pytest.raises(PermissionDenied):
        return_submission(arbiter_actor, first, "Mine.")
    with pytest.raises(Refusal, match="Say what"):
        return_submission(officer_actor, first, " ")


def test_a_resubmission_that_meets_an_approval_is_refused(arbiter_actor, officer_actor, report):
    first = submitted(arbiter_actor, report)
    draft = copy_version(arbiter_actor, first.section)
    mark(first, "approved")
    for actor in (arbiter_actor, officer_actor):
        with pytest.raises(Refusal, match="has been approved"):
            submit(actor, draft)
    assert stored(first).current == first


def test_only_an_officer_records_the_fee(arbiter_actor, officer_actor, report):
    first = submitted(arbiter_actor, report)
    with pytest.raises(PermissionDenied):
        record_fee(arbiter_actor, first.section)
    record_fee(officer_actor, first.section)
    assert stored(first).fee_paid


def test_an_approved_event_cannot_be_cancelled(arbiter_actor, report):
    first = submitted(arbiter_actor, report)
    mark(first, "approved")
    with pytest.raises(Refusal, match="can be cancelled"):
        cancel(arbiter_actor, first.section)


def test_an_announcement_needs_its_facts_and_its_days_in_order(arbiter_actor):
    with pytest.raises(Refusal, match="level is missing"):
        announce(arbiter_actor, report_of([], level=None), 20)
    with pytest.raises(Refusal, match="before the first"):
        announce(arbiter_actor, report_of([], end=date(2025, 2, 1)), 20)
