"""Champions and newcomers at approval, and finding the approvals that missed them."""

from datetime import timedelta

import pytest

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from players.models import Player
from players.register import edit_player
from publication.corrections.requests import FixFacts, Replace
from publication.verification import verify
from rating_engine import RULEBOOKS
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.approval.registration import NEWCOMERS
from ratings.approval.review import default_decisions, review
from ratings.models import Approval
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    correct,
    issue,
    open_with,
    ratings_on,
    replacement,
    report_of,
    run,
)
from tournaments.entrants.identifying import enter_newcomers
from tournaments.models import Submission
from tournaments.report import Reading
from tournaments.submissions.drafts import copy_version, start_draft, start_version
from tournaments.submissions.submitting import submit

A_WINS = "A-B:1 A-C:1 A-D:= B-C:= B-D:= C-D:="
JULY = "2025-07-01"


@pytest.fixture(autouse=True)
def opening(db, set_today):
    set_today("2025-07-10")
    open_with(DRAUGHTS, "2025-01-01", A=2700, B=2200, C=2200, D=2200)


def listed():
    return [line.split("\t")[1] for line in run("recheck").splitlines()]


def sent_with_newcomer(system=DRAUGHTS):
    draft = start_draft(COMMAND_LINE, Reading(report_of(system, "2025-03-01", f"{A_WINS} N-B:1")))
    enter_newcomers(COMMAND_LINE, draft, "M")
    submit(COMMAND_LINE, draft)
    return draft


def breaches_of(submission):
    return {each.code for each in review(submission).findings if each.severity == "breach"}


def test_approval_stores_the_champion_of_a_report_without_ranks():
    approved(report_of(DRAUGHTS, "2025-03-01", A_WINS))
    issue(DRAUGHTS, JULY)
    assert (ratings_on(DRAUGHTS, JULY)["A"], verify(), listed()) == (2700, [], [])


def test_a_champion_stored_without_a_rank_is_found_and_changes_only_by_a_correction(monkeypatch):
    with monkeypatch.context() as earlier_release:
        rulebook = type(RULEBOOKS[DRAUGHTS])
        earlier_release.setattr(rulebook, "with_ranks", lambda self, event, sheet: event)
        earlier_release.setattr(rulebook, "check_results", lambda *args: [])
        approval = approved(report_of(DRAUGHTS, "2025-03-01", A_WINS))
    issue(DRAUGHTS, JULY)
    assert (ratings_on(DRAUGHTS, JULY)["A"], verify()) == (2692, [])
    assert listed() == ["champion-not-ranked"]

    draft = copy_version(COMMAND_LINE, approval.section)
    correct(Replace(draft.pk, draft.edits, default_decisions(draft, approval)))
    assert (ratings_on(DRAUGHTS, JULY)["A"], verify(), listed()) == (2700, [], [])


def test_a_round_robin_with_odd_pairs_is_listed_unless_that_was_waived():
    approved(report_of(DRAUGHTS, "2025-03-01", f"{A_WINS} B-C:=", format="round-robin"))
    assert listed() == []
    Approval.objects.update(reasons={})
    assert listed() == ["round-robin-pairs"]


def test_a_draughts_newcomer_needs_an_officers_confirmation():
    sent = sent_with_newcomer()
    reasons = dict.fromkeys(breaches_of(sent), "seen")
    assert reasons.pop(NEWCOMERS)
    with pytest.raises(Refusal, match="Start numbers 5 are not in the register"):
        approve(COMMAND_LINE, sent, Decisions(reasons=reasons))
    assert not Player.objects.filter(number="N").exists()
    approval = approve(COMMAND_LINE, Submission.objects.get(), Decisions(waive="card seen"))
    assert (approval.reasons[NEWCOMERS], listed()) == ("card seen", [])


def test_a_chess_newcomer_needs_none():
    assert NEWCOMERS not in breaches_of(sent_with_newcomer(AMATEUR))


def test_a_confirmation_outlasts_a_correction_but_covers_no_further_newcomer():
    event = approve(COMMAND_LINE, sent_with_newcomer(), Decisions(waive="card seen")).pk
    correct(replacement(event, report_of(DRAUGHTS, "2025-03-01", f"{A_WINS} N-B:="), waive=""))
    assert listed() == []
    approval = Approval.objects.get()
    report = report_of(DRAUGHTS, "2025-03-01", f"{A_WINS} N-B:= O-C:=")
    draft = start_version(COMMAND_LINE, approval.section, Reading(report))
    enter_newcomers(COMMAND_LINE, draft, "M")
    with pytest.raises(Refusal, match="Start numbers 6 are not in the register"):
        correct(Replace(draft.pk, draft.edits, default_decisions(draft, approval)))


@pytest.mark.parametrize("was_registered", [True, False])
def test_an_unconfirmed_newcomer_is_listed_until_an_officer_decides(was_registered):
    event = approve(COMMAND_LINE, sent_with_newcomer(), Decisions(waive="archive")).pk
    Approval.objects.update(reasons={})
    edit_player(COMMAND_LINE, "N", registrations=[["2025-06-01", None]])
    assert listed() == [NEWCOMERS]
    if was_registered:
        edit_player(COMMAND_LINE, "N", registrations=[["2025-01-01", None]])
    else:
        correct(FixFacts(player="N", tournaments=(event,), registered=False))
    assert listed() == []


def test_a_correction_that_began_as_an_unsent_draft_is_listed():
    approval = approved(report_of(DRAUGHTS, "2025-03-01", A_WINS))
    correct(replacement(approval.pk, report_of(DRAUGHTS, "2025-03-01", f"{A_WINS} B-C:=")))
    assert listed() == []
    before_approval = approval.approved_at - timedelta(minutes=1)
    Submission.objects.filter(version=2).update(created_at=before_approval)
    assert listed() == ["unsent-edits"]
