"""What an approved report does to the register, and what it cannot do."""

import pytest

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry
from common.findings import Refusal
from players.privacy.public import public_player
from players.register import edit_player, set_consent
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.approval.registration import NEWCOMERS
from ratings.approval.review import review
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    approved,
    correct,
    open_with,
    player,
    register,
    replacement,
    report_of,
    submitted,
)
from tests.players.helpers import load
from tournaments.entrants.identifying import enter_newcomers
from tournaments.report import Reading
from tournaments.submissions.drafts import start_draft
from tournaments.submissions.submitting import submit

WAIVED = Decisions(waive="card seen")


@pytest.fixture(autouse=True)
def players(db, set_today):
    set_today("2025-07-10")
    register("A B", consent="yes")


@pytest.fixture
def chess_newcomer():
    draft = start_draft(COMMAND_LINE, Reading(report_of(AMATEUR, "2025-02-01", "N-A:1")))
    enter_newcomers(COMMAND_LINE, draft, "M")
    submit(COMMAND_LINE, draft)
    approve(COMMAND_LINE, draft, WAIVED)


def draughts_report(start="2025-03-01"):
    return submitted(report_of(DRAUGHTS, start, "A-B:1 N-B:1"))


def breaches_of(submission):
    return {each.code for each in review(submission).findings if each.severity == "breach"}


def test_a_chess_report_registers_nobody_for_draughts(chess_newcomer):
    sent = draughts_report()
    others = dict.fromkeys(breaches_of(sent) - {NEWCOMERS}, "seen")
    with pytest.raises(Refusal, match="Start numbers 3 came into the register from a report"):
        approve(COMMAND_LINE, sent, Decisions(reasons=others))
    assert player("N").awaits_confirmation
    assert approve(COMMAND_LINE, sent, WAIVED).reasons[NEWCOMERS] == "card seen"
    assert NEWCOMERS not in breaches_of(draughts_report("2025-04-01"))


@pytest.mark.parametrize(
    ("step", "confirms"),
    [
        (lambda: load("id,name,sex\nN,Player N,M"), True),
        (lambda: edit_player(COMMAND_LINE, "N", registrations=[["2025-01-01", None]]), True),
        (lambda: open_with(DRAUGHTS, "2025-01-01", N=2200), True),
        (lambda: load("id,consent\nN,yes"), False),
        (lambda: open_with("chess-local", "2025-01-01", N=1200), False),
    ],
)
def test_a_register_file_dates_or_a_draughts_list_confirm_it(chess_newcomer, step, confirms):
    step()
    assert (NEWCOMERS not in breaches_of(draughts_report())) == confirms


def report_with_consent(consent, games="A-B:1"):
    report = report_of(AMATEUR, "2025-03-01", games)
    report.players[0].consent = consent
    return report


def test_a_refusal_in_a_report_masks_a_registered_player_and_is_logged():
    approved(report_with_consent("no"))
    assert (public_player("A").name, public_player("B").name) == ("P.", "Player B")
    entry = AuditEntry.objects.get(action="consent", subject="player:A")
    assert (entry.details["how"], entry.details["consent_before"]) == ("report", "yes")


def test_a_report_cannot_take_a_refusal_back():
    set_consent(COMMAND_LINE, ["A"], "no")
    approved(report_with_consent("yes"))
    assert public_player("A").masked


def test_a_correction_does_not_repeat_a_refusal():
    event = approved(report_with_consent("no")).pk
    set_consent(COMMAND_LINE, ["A"], "yes")
    correct(replacement(event, report_with_consent("no", games="A-B:0")))
    assert not public_player("A").masked
