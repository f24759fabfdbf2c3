"""Submitting, returning and cancelling a report, and recording its fee.

Approval is in `ratings`.
"""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from common.findings import Refusal, errors_in, refusals_about, text
from players.edition import raise_edition
from tournaments.access import lock_draft, lock_section, lock_tournament, lock_version
from tournaments.entrants.identities import identities_of
from tournaments.fees import fee_balance
from tournaments.ledger.recording import (
    NO_FEE,
    add_entry,
    add_reversal,
    lock_for_fee,
    mark_paid_sections,
    require_as_seen,
)
from tournaments.models import FeePayment, Section, Submission, Tournament
from tournaments.powers import require_returning
from tournaments.submissions.drafts import drop_draft
from tournaments.submissions.facts import copy_facts_to_section
from tournaments.submissions.history import log_action, notify_arbiter
from tournaments.submissions.receipts import send_receipts
from tournaments.submissions.refusals import GatheredRefusals
from tournaments.submissions.whole import lock_drafts
from tournaments.validation.duplicates import games_by_name
from tournaments.validation.fingerprints import sample_of
from tournaments.validation.submission_findings import check_submission

State = Section.State
CANCELLABLE = (State.ANNOUNCED, State.SUBMITTED, State.RETURNED)


@transaction.atomic
def submit_tournament(
    actor: Actor, tournament: Tournament, seen: str | None = None
) -> list[Submission]:
    """Sends all of the tournament's open drafts for approval, with one receipt, and returns them.

    If any has errors, none is sent. `seen` is `stamp_of` the drafts that the arbiter looked at.
    """
    drafts = lock_drafts(actor, tournament, seen)
    _submit_together(actor, drafts)
    tournament.refresh_from_db()
    return drafts


@transaction.atomic
def submit(actor: Actor, draft: Submission) -> None:
    """Sends one section's draft to the officers for approval. Refuses one that has errors."""
    _submit_together(actor, [draft])


def _submit_together(actor: Actor, drafts: Sequence[Submission]) -> None:
    gathered = GatheredRefusals(drafts)
    for draft in drafts:
        with gathered.about(draft):
            _submit_one(actor, draft)
    gathered.raise_if_any()
    if actor.user:  # Loading an archive by command should not fill every officer's desk.
        send_receipts(actor, drafts)
    raise_edition()


def _submit_one(actor: Actor, draft: Submission) -> None:
    section = lock_draft(actor, draft)
    if section.state == State.APPROVED:
        raise Refusal(
            text("This event has been approved. A new version takes effect only as a correction.")
        )
    section.state = State.SUBMITTED
    make_current(actor, section, draft)
    tournament = section.tournament
    if not tournament.first_submitted_at:
        tournament.first_submitted_at = draft.submitted_at
        tournament.name = tournament.name or section.name
        tournament.save(update_fields=["first_submitted_at", "name"])
    summary = text(
        "Submitted version %(version)s of %(event)s.", event=section.name, version=draft.version
    )
    log_action(actor, section, "submit", summary, digest=draft.digest)


def make_current(actor: Actor, section: Section, draft: Submission) -> None:
    """Closes a draft that has no errors, and makes it the section's current version.

    The caller has taken `lock_draft`.
    """
    identities = identities_of(draft)
    errors = errors_in(check_submission(draft, identities, candidates_for=actor))
    if errors:
        raise Refusal(text("The report cannot be submitted yet."), errors)
    draft.submitted_at = timezone.now()
    draft.submitted_by = actor.user
    draft.sample = sample_of(games_by_name(draft.report, identities))
    draft.save(update_fields=["submitted_at", "submitted_by", "sample"])
    section.current = draft
    copy_facts_to_section(actor, section, draft.report)


@transaction.atomic
def return_submission(actor: Actor, submission: Submission, comment: str) -> None:
    """Sends a report back to its arbiter with a comment.

    `submission` is the version that the officer saw: a later one is not returned unseen.
    """
    section = lock_version(actor, submission)
    require_returning(actor, section)
    if not submission.awaits_approval:
        raise Refusal(text("This version is no longer awaiting approval."))
    comment = comment.strip()
    if not comment:
        raise Refusal(text("Say what the arbiter should change."))
    submission.returned_at = timezone.now()
    submission.return_comment = comment
    submission.save(update_fields=["returned_at", "return_comment"])
    section.state = State.RETURNED
    section.save(update_fields=["state"])
    summary = text("Returned version %(version)s.", version=submission.version)
    log_action(actor, section, "return", summary, reason=comment)
    subject = text("Returned: %(event)s", event=section.name)
    body = text("The rating officer asks for a change: %(comment)s", comment=comment)
    notify_arbiter(section, f"returned:{submission.version}", subject, body)
    raise_edition()


@transaction.atomic
def record_fee(actor: Actor, section: Section, paid: bool = True, seen: str | None = None) -> None:
    """Records a payment of what is outstanding or, if not `paid`, reverses the payments.

    It counts for the section's whole tournament.
    `seen` is the outstanding amount on the officer's screen. No other amount is recorded.
    """
    locked = lock_for_fee(actor, section.pk)
    if not locked.current or not locked.rulebook.fee_percent:
        raise Refusal(NO_FEE)
    balance = fee_balance(locked, locked.current.report)
    if not paid:
        for payment in balance.payments:
            add_reversal(actor, locked, payment)
    elif not balance.is_paid:
        require_as_seen(balance, seen)
        add_entry(actor, locked, FeePayment(amount=balance.outstanding, payer=locked.organiser))
    mark_paid_sections(locked)
    section.refresh_from_db(fields=["fee_paid"])


@transaction.atomic
def cancel_tournament(actor: Actor, tournament: Tournament, reason: str = "") -> None:
    """Cancels every section that is not yet withdrawn. If one is approved, it cancels none."""
    lock_tournament(actor, tournament.pk)
    for section in tournament.sections.exclude(state=State.WITHDRAWN).order_by("pk"):
        with refusals_about(section.name):
            cancel(actor, section, reason)


@transaction.atomic
def cancel(actor: Actor, section: Section, reason: str = "") -> None:
    """Withdraws a section before approval. What was submitted stays on record."""
    section = lock_section(actor, section.pk)
    if actor.user != section.arbiter:
        require_returning(actor, section)
    if section.state not in CANCELLABLE:
        raise Refusal(
            text("Only an event that is announced, awaiting approval or returned can be cancelled.")
        )
    drop_draft(section)
    section.state = State.WITHDRAWN
    section.save(update_fields=["state"])
    log_action(actor, section, "cancel", text("Cancelled %(event)s.", event=section.name), reason)
    if actor.user != section.arbiter:
        subject = text("Cancelled: %(event)s", event=section.name)
        body = text("It will not be rated. %(reason)s", reason=reason)
        notify_arbiter(section, "cancelled", subject, body)
    raise_edition()
