"""Approval makes an event count: it copies the facts that the regulation needs, and stores the pending changes."""

from collections.abc import Callable

from django.db import transaction

from accounts.actors import Actor
from common.db.bulk import collector_paused
from common.findings import Finding, Refusal, text
from players.edition import raise_edition
from rating_engine.values import Event
from ratings.approval.decisions import Decisions, check_standard
from ratings.approval.review import review
from ratings.models import Approval, checksum_of
from ratings.replay.periods import StoredPeriod, Turn, players_of
from ratings.systems import Calendar, lock_system
from tournaments.access import lock_version
from tournaments.entrants.identities import identify
from tournaments.entrants.newcomers import register_newcomers
from tournaments.models import Submission, Tournament, as_json
from tournaments.submissions.history import log, tell_arbiter
from tournaments.validation.submission_findings import check_submission


@transaction.atomic
@collector_paused()
def approve(
    actor: Actor,
    submission: Submission,
    decisions: Decisions,
    show: Callable[[list[Finding]], None] | None = None,
) -> Approval:
    """`submission` is the version that the officer saw: a later one is not approved unseen.

    `show` gets the breaches and notes, for an officer who has had no page to review them on.
    """
    lock_system(submission.tournament.system)
    tournament = lock_version(actor, submission)
    actor.require_officer(tournament.system, tournament.authority.path)
    if tournament.state != Tournament.State.SUBMITTED or tournament.current_id != submission.pk:
        raise Refusal(text("This version is no longer awaiting approval."))
    approval = Approval(tournament=tournament, system=tournament.system, approved_by=actor.user)
    approval.own_report = submission.is_report_of(actor.user)
    findings = admit(actor, submission, decisions, approval)
    if show:
        show(findings)
    entrants = dict.fromkeys(players_of(approval.event), Turn.of(approval))
    StoredPeriod(Calendar(tournament.system)).calculate_from([tournament.pk], entrants).store()
    tournament.state = Tournament.State.APPROVED
    tournament.save(update_fields=["state"])

    facts = {"version": submission.version, "date": approval.list_date}
    summary = text("Approved version %(version)s, for the list of %(date)s.", **facts)
    if approval.own_report:
        summary = text(
            "Approved their own report, version %(version)s, for the list of %(date)s.", **facts
        )
    reasons = "; ".join(dict.fromkeys(approval.reasons.values()))
    log(
        actor,
        tournament,
        "approve",
        summary,
        reasons,
        waived=approval.reasons,
        own_report=approval.own_report,
    )
    tell_arbiter(
        tournament, "approved", text("Approved: %(event)s", event=tournament.name), summary
    )
    raise_edition()
    return approval


def admit(
    actor: Actor, submission: Submission, decisions: Decisions, approval: Approval
) -> list[Finding]:
    """Saves `approval` as this version's, once its breaches are waived and its newcomers are in the register."""
    register_newcomers(actor, submission)
    identities = identify(submission)
    reviewed = review(submission, decisions, identities)
    event = reviewed.event
    if not approval.event_json or event.terms.cm != approval.event.terms.cm:
        check_standard(actor, event.terms.cm, submission.tournament.authority.path)
    findings = [*check_submission(submission, identities, approving=True), *reviewed.findings]
    approval.reasons = decisions.reasons_for(event.terms, findings)
    approval.submission, approval.name, approval.digest = (
        submission,
        submission.report.name or "",
        submission.digest,
    )
    approval.list_date, approval.start, approval.end = reviewed.list_date, event.start, event.end
    approval.report_checksum = checksum_of(submission.report_json)
    save_event(approval, event)
    return findings


def save_event(approval: Approval, event: Event) -> None:
    approval.event, approval.event_json = event, as_json(event)
    approval.save()
