"""The ledger as a workbook: by tournament, by organiser, and every entry."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from accounts.places.regions import display_path
from common.spreadsheets.writing import OutputSheet, SheetRow
from tournaments.fees import FeeBalance
from tournaments.ledger.accounts import FeeAccount, FeeTotals, totals_by_organiser, totals_of


def ledger_sheets(accounts: Sequence[FeeAccount]) -> list[OutputSheet]:
    amounts = [
        _("Due (yuan)"),
        _("Received (yuan)"),
        _("Waived (yuan)"),
        _("Outstanding (yuan)"),
        _("Overpaid (yuan)"),
    ]
    by_tournament = OutputSheet(
        name=_("By tournament"),
        header=[_("Event name"), _("Last day"), _("Organiser"), _("Authority"), *amounts],
        rows=_tournament_rows(accounts),
        widths=[40, 12, 30, 20],
    )
    by_organiser = OutputSheet(
        name=_("By organiser"),
        header=[_("Organiser"), _("Events"), *amounts],
        rows=_organiser_rows(accounts),
        widths=[40],
    )
    entries = OutputSheet(
        name=_("Ledger entries"),
        header=[
            _("Entry number"),
            _("Date"),
            _("Event name"),
            _("Kind of entry"),
            _("Received (yuan)"),
            _("Waived (yuan)"),
            _("Payer"),
            _("Payment reference"),
            _("Reason"),
        ],
        rows=_entry_rows(accounts),
        widths=[14, 12, 40, 10, 14, 14, 30, 24, 30],
    )
    return [by_tournament, by_organiser, entries]


def _amounts(sums: FeeBalance | FeeTotals) -> SheetRow:
    return [sums.fee, sums.received, sums.waived, sums.outstanding, sums.overpaid]


def _tournament_rows(accounts: Sequence[FeeAccount]) -> Iterator[SheetRow]:
    for account in accounts:
        authority = display_path(account.authority_path)
        yield [account.name, account.end, account.organiser, authority, *_amounts(account.balance)]
    yield [_("Total"), None, None, None, *_amounts(totals_of(accounts))]


def _organiser_rows(accounts: Sequence[FeeAccount]) -> Iterator[SheetRow]:
    for each in totals_by_organiser(accounts):
        yield [each.organiser, each.totals.tournaments, *_amounts(each.totals)]
    yield [_("Total"), len(accounts), *_amounts(totals_of(accounts))]


def _entry_rows(accounts: Sequence[FeeAccount]) -> Iterator[SheetRow]:
    for account in accounts:
        for entry in account.entries:
            yield [
                entry.number,
                entry.day,
                account.name,
                entry.kind,
                None if entry.is_waiver else entry.amount,
                entry.amount if entry.is_waiver else None,
                entry.payer,
                entry.reference,
                entry.reason,
            ]
