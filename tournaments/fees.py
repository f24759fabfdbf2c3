"""What a tournament owes in rating fees, and what has been paid.

Each section's report gives the entry fees of the whole tournament, so one payment serves them all.
"""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from common.findings import Finding, text
from tournaments.models import FeePayment, Section, Submission
from tournaments.report import Report

NOTHING = Decimal("0.00")


class FeeBalance(NamedTuple):
    fee: Decimal | None  # None while the report does not give the entry fees.
    payments: list[FeePayment]  # Those that have not been reversed.

    @property
    def received(self) -> Decimal:
        return sum((payment.amount or NOTHING for payment in self.payments), NOTHING)

    @property
    def outstanding(self) -> Decimal | None:
        return None if self.fee is None else max(self.fee - self.received, NOTHING)

    @property
    def overpaid(self) -> Decimal:
        return NOTHING if self.fee is None else max(self.received - self.fee, NOTHING)

    @property
    def is_paid(self) -> bool:
        """Says whether there is a payment, and nothing is known to be outstanding."""
        return bool(self.payments) and not self.outstanding


def fee_balance(
    section: Section, report: Report, entries: Iterable[FeePayment] | None = None
) -> FeeBalance:
    """Returns the fee that a version of the report gives, with the tournament's payments.

    `entries` are its payments and reversals, if the caller has already read them.
    """
    rulebook = section.rulebook
    if not rulebook.fee_percent:
        return FeeBalance(fee=None, payments=[])
    if entries is None:
        entries = FeePayment.objects.filter(section__tournament=section.tournament_id)
    entries = list(entries)
    reversed_ids = {entry.reverses_id for entry in entries}
    return FeeBalance(
        fee=None if report.entry_fees is None else rulebook.fee(Decimal(report.entry_fees)),
        payments=[each for each in entries if not each.reverses_id and each.pk not in reversed_ids],
    )


def check_entry_fees(submission: Submission) -> list[Finding]:
    """Returns a breach if another section gives other entry fees, since the fee is then in doubt.

    It is no error, because approved sections are corrected one at a time.
    """
    section = submission.section
    own = submission.report.entry_fees
    if not section.rulebook.fee_percent or not section.title:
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
