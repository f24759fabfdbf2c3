"""Each tournament's fee account, and their totals. Python adds them: SQLite would use floats."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from accounts.actors import Actor
from tournaments.access import sections_for
from tournaments.fees import NOTHING, FeeBalance, standing, total
from tournaments.models import FeePayment, Section

State = Section.State
CHARGED_STATES = (State.SUBMITTED, State.RETURNED, State.APPROVED)


class FeeAccount(NamedTuple):
    """One tournament in the ledger."""

    tournament: int
    section: int  # The one that gives its fee, and on which entries are recorded.
    name: str
    organiser: str
    authority_path: str
    end: date
    is_withdrawn: bool
    fees_differ: bool  # Between its sections. The highest is then due, as in the inbox.
    balance: FeeBalance
    entries: list[FeePayment]  # All of them, in the order of recording.

    @property
    def is_owing(self) -> bool:
        if self.balance.fee is None:
            return not self.balance.is_paid
        return bool(self.balance.outstanding)


class FeeTotals(NamedTuple):
    """Sums of accounts. Where fees are known, fee = received + waived + outstanding − overpaid."""

    tournaments: int
    unknown: int  # Those whose reports do not give the entry fees.
    fee: Decimal
    received: Decimal
    waived: Decimal
    outstanding: Decimal
    overpaid: Decimal


class OrganiserTotals(NamedTuple):
    organiser: str
    totals: FeeTotals


def ledger_sections(actor: Actor) -> QuerySet[Section]:
    """Returns the officer's sections that have been charged a fee, or have an entry."""
    actor.require_officer(path=actor.authority_path)
    return sections_for(actor).filter(_in_ledger())


def fee_accounts(sections: QuerySet[Section]) -> list[FeeAccount]:
    """Returns the accounts of those sections' tournaments, the latest first, in two queries."""
    tournaments = sections.values("tournament")
    entries: dict[int, list[FeePayment]] = defaultdict(list)
    recorded = FeePayment.objects.filter(section__tournament__in=tournaments).order_by("pk")
    for entry in recorded.annotate(tournament=F("section__tournament")):
        entries[entry.tournament].append(entry)

    siblings = Section.objects.filter(_in_ledger(), tournament__in=tournaments).order_by("pk")
    rows = siblings.values_list(
        "pk",
        "tournament",
        "tournament__name",
        "organiser",
        "authority__path",
        "end",
        "state",
        "fee",
        "fee_due",
        named=True,
    )
    by_tournament = defaultdict(list)
    for row in rows:
        by_tournament[row.tournament].append(row)
    accounts = [_account(found, entries[pk]) for pk, found in by_tournament.items()]
    return sorted(accounts, key=lambda account: (account.end, account.tournament), reverse=True)


def account_of(section: Section) -> FeeAccount | None:
    """Returns the account of the section's tournament, if its system has a fee there."""
    same_system = Section.objects.filter(tournament=section.tournament_id, system=section.system)
    return next(iter(fee_accounts(same_system.filter(_in_ledger()))), None)


def totals_of(accounts: Sequence[FeeAccount]) -> FeeTotals:
    balances = [account.balance for account in accounts]
    return FeeTotals(
        tournaments=len(balances),
        unknown=sum(balance.fee is None for balance in balances),
        fee=total(balance.fee for balance in balances),
        received=total(balance.received for balance in balances),
        waived=total(balance.waived for balance in balances),
        outstanding=total(balance.outstanding for balance in balances),
        overpaid=total(balance.overpaid for balance in balances),
    )


def totals_by_organiser(accounts: Sequence[FeeAccount]) -> list[OrganiserTotals]:
    """Returns each organiser's totals, starting with those who owe the most."""
    groups = defaultdict(list)
    for account in accounts:
        groups[account.organiser].append(account)
    found = [OrganiserTotals(name, totals_of(group)) for name, group in groups.items()]
    return sorted(found, key=lambda each: (-each.totals.outstanding, each.organiser))


def _in_ledger() -> Q:
    charged = Q(fee_due=True, state__in=CHARGED_STATES)
    return charged | Q(pk__in=FeePayment.objects.values("section"))


def _account(rows: list[Any], entries: list[FeePayment]) -> FeeAccount:
    charged = [row for row in rows if row.fee_due and row.state in CHARGED_STATES]
    chief = max(charged, key=lambda row: row.fee or NOTHING, default=rows[0])
    return FeeAccount(
        tournament=chief.tournament,
        section=chief.pk,
        name=chief.tournament__name,
        organiser=chief.organiser,
        authority_path=chief.authority__path,
        end=max(row.end for row in charged or rows),
        is_withdrawn=not charged and chief.state == State.WITHDRAWN,
        fees_differ=len({row.fee for row in charged} - {None}) > 1,
        balance=FeeBalance(fee=chief.fee if charged else NOTHING, payments=standing(entries)),
        entries=entries,
    )
