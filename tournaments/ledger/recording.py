"""Recording payments, waivers and reversals. Each counts for the section's whole tournament."""

from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from common.findings import Refusal, text
from tournaments.access import lock_section
from tournaments.fees import FeeBalance, fee_balance
from tournaments.ledger.accounts import account_of
from tournaments.models import FeePayment, Section
from tournaments.powers import obstacle_to_recording_fee, refuse_if
from tournaments.submissions.history import log_action

NO_FEE = text("No fee is due for this event.")


@transaction.atomic
def record_entry(
    actor: Actor, section: Section, entry: FeePayment, seen: str | None = None
) -> None:
    """Saves a new payment or waiver, of all or part of what is outstanding.

    `seen` is the outstanding amount on the officer's screen.
    """
    locked = lock_for_fee(actor, section.pk)
    account = account_of(locked)
    if account is None or not locked.current:
        raise Refusal(NO_FEE)
    balance = account.balance
    require_as_seen(balance, seen)
    if entry.amount is None or entry.amount <= 0 or entry.amount != round(entry.amount, 2):
        raise Refusal(text("Give an amount above zero, to the fen."))
    entry.amount = round(entry.amount, 2)
    if balance.outstanding is not None and entry.amount > balance.outstanding:
        raise Refusal(text("Only %(amount)s yuan is outstanding.", amount=balance.outstanding))
    if entry.paid_on and entry.paid_on > timezone.localdate():
        raise Refusal(text("The date cannot be after today."))
    if entry.is_waiver:
        _require_reason(entry.reason)
    add_entry(actor, locked, entry)
    mark_paid_sections(locked)


@transaction.atomic
def reverse_entry(actor: Actor, entry: FeePayment, reason: str) -> None:
    """Cancels a payment or waiver with an entry of the opposite amount."""
    locked = lock_for_fee(actor, entry.section_id)
    if entry.reverses_id or FeePayment.objects.filter(reverses=entry).exists():
        raise Refusal(text("This entry has been reversed, or is itself a reversal."))
    _require_reason(reason)
    add_reversal(actor, locked, entry, reason)
    mark_paid_sections(locked)


def lock_for_fee(actor: Actor, section_id: int) -> Section:
    """Locks the section, and refuses unless the actor may record its fee."""
    locked = lock_section(actor, section_id)
    actor.require_officer(locked.system, locked.authority.path)
    refuse_if(obstacle_to_recording_fee(actor, locked.system))
    return locked


def require_as_seen(balance: FeeBalance, seen: str | None) -> None:
    if seen is not None and seen != str(balance.outstanding or ""):
        raise Refusal(text("The fee has changed since you opened the page. Look at it again."))


def add_entry(actor: Actor, section: Section, entry: FeePayment) -> None:
    """Saves and logs a payment or waiver. The caller holds the lock."""
    entry.section = section
    entry.recorded_by = actor.user
    entry.save()
    if entry.amount is None:
        summary = text("Recorded the fee as paid.")
    elif entry.is_waiver:
        summary = text("Waived %(amount)s yuan of the fee.", amount=entry.amount)
    else:
        summary = text("Recorded a payment of %(amount)s yuan.", amount=entry.amount)
    log_action(actor, section, "fee", summary, entry.reason, payment=entry.pk)


def add_reversal(actor: Actor, section: Section, entry: FeePayment, reason: str = "") -> None:
    """Saves and logs the reversal of an entry. The caller holds the lock."""
    if entry.amount is None:
        summary = text("Recorded the fee as unpaid.")
    elif entry.is_waiver:
        summary = text("Reversed a waiver of %(amount)s yuan.", amount=entry.amount)
    else:
        summary = text("Reversed a payment of %(amount)s yuan.", amount=entry.amount)
    reversal = section.fee_payments.create(
        amount=None if entry.amount is None else -entry.amount,
        reverses=entry,
        is_waiver=entry.is_waiver,
        payer=entry.payer,
        reference=entry.number,
        reason=reason,
        recorded_by=actor.user,
    )
    log_action(actor, section, "fee", summary, reason, payment=reversal.pk)


def mark_paid_sections(section: Section) -> None:
    """Brings `fee_paid` up to date in all the sections of this one's tournament."""
    siblings = Section.objects.filter(tournament=section.tournament_id).select_related("current")
    for each in siblings:
        if each.current:
            each.fee_paid = fee_balance(each, each.current.report).is_paid
            each.save(update_fields=["fee_paid"])


def _require_reason(reason: str) -> None:
    if not reason.strip():
        raise Refusal(text("Give a reason."))
