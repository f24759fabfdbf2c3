"""Approves sections: copies the facts that the regulation needs, and stores the pending changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction

from accounts.actors import Actor
from accounts.models import Authority
from common.findings import Finding, Refusal, Text, text
from players.appearances import ApprovedEntrant, record_appearances
from players.edition import raise_edition
from players.storing import lock_register
from rating_engine.values import Event
from ratings.approval.decisions import Decisions, check_standard
from ratings.approval.refusals import record_refusals
from ratings.approval.registration import (
    NEWCOMERS,
    check_newcomers,
    settle_registrations,
    unconfirmed_players,
)
from ratings.approval.review import review
from ratings.models import Approval, checksum_of
from ratings.replay.periods import StoredPeriod, Turn, players_of
from ratings.systems import Calendar, lock_system
from tournaments.access import lock_version
from tournaments.entrants.identities import identities_of
from tournaments.entrants.newcomers import register_newcomers
from tournaments.models import Section, Submission, as_json
from tournaments.powers import obstacle_to_waiving, require_deciding
from tournaments.school_events import is_of_one_unit
from tournaments.submissions.history import log_action, name_for, notify_arbiter
from tournaments.submissions.refusals import GatheredRefusals
from tournaments.validation.submission_findings import check_submission


class DecidedVersion(NamedTuple):
    submission: Submission
    decisions: Decisions
    # Gets the breaches and notes, for an officer who has had no page to review them on.
    show: Callable[[list[Finding]], None] | None = None


def approve(
    actor: Actor,
    submission: Submission,
    decisions: Decisions,
    show: Callable[[list[Finding]], None] | None = None,
) -> Approval:
    """Approves one section, as `approve_sections` does several."""
    return approve_sections(actor, [DecidedVersion(submission, decisions, show)])[0]


@transaction.atomic
def approve_sections(actor: Actor, decided: Sequence[DecidedVersion]) -> list[Approval]:
    """Approves sections of one tournament, all or none, with one notice to its arbiter.

    The versions are those that the officer saw. It refuses if a later one has come.
    """
    versions = [each.submission for each in decided]
    assert len({version.section.tournament_id for version in versions}) == 1
    for system in sorted({version.section.system for version in versions}):
        lock_system(system)
    for version in versions:
        require_deciding(actor, lock_version(actor, version))
    if len(versions) > 1:
        # A later section may need it, after an earlier one has taken the edition's lock.
        lock_register()

    approvals = []
    gathered = GatheredRefusals(versions)
    for each in decided:
        with gathered.about(each.submission):
            approvals.append(_approve_one(actor, each))
    gathered.raise_if_any()
    _tell_arbiter(approvals)
    raise_edition()
    return approvals


def _approve_one(actor: Actor, decided: DecidedVersion) -> Approval:
    submission = decided.submission
    section = submission.section
    if not submission.awaits_approval:
        raise Refusal(text("This version is no longer awaiting approval."))

    approval = Approval(
        section=section,
        system=section.system,
        approved_by=actor.user,
        own_report=submission.is_report_of(actor.user),
    )
    findings = save_approval(actor, submission, decided.decisions, approval)
    if decided.show:
        decided.show(findings)
    entrants = dict.fromkeys(players_of(approval.event), Turn.of(approval))
    pending = StoredPeriod(Calendar(section.system))
    pending.calculate_from([section.pk], entrants).store()
    section.state = Section.State.APPROVED
    section.save(update_fields=["state"])
    _log_approval(actor, approval)
    return approval


def save_approval(
    actor: Actor, submission: Submission, decisions: Decisions, approval: Approval
) -> list[Finding]:
    """Registers a version's newcomers, fills in `approval` from it, and returns its findings.

    It refuses a version with an error, or with a breach that `decisions` does not waive.
    The section has the version's facts by now, so a correction's new level is checked too.
    """
    section = submission.section
    require_deciding(actor, section)
    is_new = not approval.event_json
    newcomer_breaches = _update_register(actor, submission, replaced=None if is_new else approval)
    identities = identities_of(submission)
    reviewed = review(submission, decisions, identities)
    event = reviewed.event
    if is_new or event.terms.cm != approval.event.terms.cm:
        check_standard(actor, section, event.terms.cm)
    findings = [*check_submission(submission, identities, approving=True), *reviewed.findings]
    findings += newcomer_breaches

    confirmed_before = approval.reasons.get(NEWCOMERS)
    reasons = decisions.reasons_for(section.rulebook, event.terms, findings)
    obstacle = obstacle_to_waiving(actor, submission)
    # Earlier waivers stand, but cover no further newcomer.
    if obstacle and (newcomer_breaches or reasons.keys() - approval.reasons.keys()):
        raise Refusal(obstacle)
    approval.reasons = reasons
    if confirmed_before:
        approval.reasons.setdefault(NEWCOMERS, confirmed_before)
    approval.submission = submission
    approval.name = submission.report.name or ""
    approval.digest = submission.digest
    approval.report_checksum = checksum_of(submission.report_json)
    approval.list_date = reviewed.list_date
    approval.start = event.start
    approval.end = event.end
    save_event(approval, event)
    entrants = [
        ApprovedEntrant(identity.player, identity.entrant.name, identity.entrant.club or "")
        for identity in identities.values()
        if identity.player
    ]
    record_appearances(section.pk, entrants, name=approval.name, start=event.start, end=event.end)

    homes = [identity.player.home for identity in identities.values() if identity.player]
    places = Authority.objects.all()
    section.of_one_unit = is_of_one_unit(section, submission.report, homes, places)
    section.save(update_fields=["of_one_unit"])
    return findings


def _update_register(
    actor: Actor, submission: Submission, replaced: Approval | None
) -> list[Finding]:
    """Adds the newcomers and records refusals of consent. Returns the breaches that this hides."""
    rulebook = submission.section.rulebook
    identities = identities_of(submission)
    breaches = list(check_newcomers(rulebook, identities, replaced))
    added = register_newcomers(actor, submission)
    settle_registrations(actor, rulebook, added, unconfirmed_players(identities, replaced))
    record_refusals(actor, identities, replaced, reason=f"tournament:{submission.section_id}")
    return breaches


def save_event(approval: Approval, event: Event) -> None:
    approval.event = event
    approval.event_json = as_json(event)
    approval.save()


def _summary_of(approval: Approval) -> Text:
    facts = {"version": approval.submission.version, "date": approval.list_date}
    if approval.own_report:
        return text(
            "Approved their own report, version %(version)s, for the list of %(date)s.", **facts
        )
    return text("Approved version %(version)s, for the list of %(date)s.", **facts)


def _log_approval(actor: Actor, approval: Approval) -> None:
    distinct_reasons = dict.fromkeys(approval.reasons.values())
    log_action(
        actor,
        approval.section,
        "approve",
        _summary_of(approval),
        "; ".join(distinct_reasons),
        waived=approval.reasons,
        own_report=approval.own_report,
    )


def _tell_arbiter(approvals: Sequence[Approval]) -> None:
    sections = [approval.section for approval in approvals]
    body = _summary_of(approvals[0])
    if len(approvals) > 1:
        dates = sorted({str(approval.list_date) for approval in approvals})
        body = text(
            "Approved %(count)s sections. The lists that count them: %(dates)s.",
            count=len(approvals),
            dates=", ".join(dates),
        )
    subject = text("Approved: %(event)s", event=name_for(sections))
    notify_arbiter(sections[0], "approved", subject, body)
