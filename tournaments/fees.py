"""What a tournament owes in rating fees, and what has been paid.

Each section's report gives the entry fees of the whole tournament, so one payment serves them all.
"""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from django.db.models import F, Q

from common.findings import Finding, text
from rating_engine.timeline import Timeline
from tournaments.amendments import amendments_read_once
from tournaments.models import FeePayment, Section, Submission
from tournaments.report import Report

NOTHING = Decimal("0.00")


class FeeBalance(NamedTuple):
    fee: Decimal | None  # None while the report does not give the entry fees.
    payments: list[FeePayment]  # Those that have not been reversed, waivers included.

    @property
    def received(self) -> Decimal:
        return total(payment.amount for payment in self.payments if not payment.is_waiver)

    @property
    def waived(self) -> Decimal:
        """What the waivers cover. If the fee has fallen since, that is no more than is unpaid."""
        granted = total(payment.amount for payment in self.payments if payment.is_waiver)
        if self.fee is None:
            return granted
        return min(granted, max(self.fee - self.received, NOTHING))

    @property
    def outstanding(self) -> Decimal | None:
        return None if self.fee is None else max(self.fee - self.received - self.waived, NOTHING)

    @property
    def overpaid(self) -> Decimal:
        return NOTHING if self.fee is None else max(self.received - self.fee, NOTHING)

    @property
    def is_paid(self) -> bool:
        """Says whether there is a payment or waiver, and nothing is known to be outstanding."""
        return bool(self.payments) and not self.outstanding


def total(amounts: Iterable[Decimal | None]) -> Decimal:
    """Adds up the amounts that are known."""
    return sum((amount or NOTHING for amount in amounts), NOTHING)


def standing(entries: Iterable[FeePayment]) -> list[FeePayment]:
    """Returns the payments and waivers that no entry among these reverses."""
    entries = list(entries)
    reversed_ids = {entry.reverses_id for entry in entries}
    return [each for each in entries if not each.reverses_id and each.pk not in reversed_ids]


def fee_balance(
    section: Section, report: Report, entries: Iterable[FeePayment] | None = None
) -> FeeBalance:
    """Returns the fee that a version of the report gives, with the tournament's payments.

    `entries` are its payments and reversals, if the caller has already read them.
    """
    rulebook = section.rulebook_for(report)
    if not rulebook.fee_percent:
        return FeeBalance(fee=None, payments=[])
    if entries is None:
        entries = FeePayment.objects.filter(section__tournament=section.tournament_id)
    return FeeBalance(
        fee=None if report.entry_fees is None else rulebook.fee(Decimal(report.entry_fees)),
        payments=standing(entries),
    )


@amendments_read_once()
def refresh_fees(old: Timeline, new: Timeline) -> None:
    """Marks anew which fees are due and paid, once an amendment from `old` to `new` is stored."""
    if all(old.on(day).fee_percent == new.on(day).fee_percent for day in old.differences(new)):
        return
    payments = defaultdict(list)
    for payment in FeePayment.objects.select_related("section"):
        payments[payment.section.tournament_id].append(payment)
    # A section has the facts of the version that was sent or, before that, of its draft.
    is_followed = Q(section__current=F("pk")) | Q(section__current=None)
    versions = Submission.objects.filter(is_followed, section__system=new.system)
    sections = []
    for version in versions.select_related("section").iterator(100):
        section = version.section
        set_fee_marks(section, version.report, payments[section.tournament_id])
        sections.append(section)
    Section.objects.bulk_update(sections, ["fee", "fee_due", "fee_paid"], batch_size=500)


def set_fee_marks(
    section: Section, report: Report, entries: Iterable[FeePayment] | None = None
) -> None:
    """Sets what the inbox and the ledger read of the section's fee. It does not save."""
    balance = fee_balance(section, report, entries)
    section.fee = balance.fee
    section.organiser = " ".join((report.organiser or "").split())
    section.fee_due = bool(section.rulebook_for(report).fee_percent) and report.entry_fees != 0
    section.fee_paid = balance.is_paid


def check_entry_fees(submission: Submission) -> list[Finding]:
    """Returns a breach if another section gives other entry fees, since the fee is then in doubt.

    It is no error, because approved sections are corrected one at a time.
    """
    section = submission.section
    own = submission.report.entry_fees
    if not section.title or not submission.rulebook.fee_percent:
        return []
    others = Section.objects.filter(tournament=section.tournament_id, system=section.system)
    others = others.exclude(pk=section.pk).exclude(state=Section.State.WITHDRAWN)
    versions = Submission.objects.filter(section__in=others).order_by("version")
    if submission.submitted_at:
        versions = versions.exclude(submitted_at=None)
    latest = {version.section_id: version for version in versions}
    if all(version.report.entry_fees in (own, None) for version in latest.values()):
        return []
    message = text(
        "The sections give different entry fees. Each must give those of the whole tournament."
    )
    return [Finding("breach", "entry-fees-differ", message)]
