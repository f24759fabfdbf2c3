"""The fee ledger: its sums, entries, receipts and workbook."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from common.spreadsheets.reading import read_sheets
from publication.corrections.requests import Amend, Withdraw
from tests.conftest import authority_at, client_of, make_user
from tests.desks.officer.pages import send, words
from tests.office import (
    AMATEUR,
    approved,
    correct,
    day,
    open_with,
    replacement,
    report_of,
    submitted,
)
from tests.tournaments.weekend import weekend
from tournaments.fees import fee_balance
from tournaments.ledger.accounts import fee_accounts, ledger_sections, totals_of
from tournaments.ledger.capitals import in_capitals
from tournaments.ledger.recording import record_entry, reverse_entry
from tournaments.models import FeePayment, Section
from tournaments.submissions.submitting import submit_tournament
from tournaments.submissions.whole import BOTH_CHESS_SYSTEMS

LEDGER = "/desk/officer/fees/"


@pytest.fixture(autouse=True)
def office(db, set_today):
    set_today("2025-03-20")
    authority_at("广东")
    open_with(AMATEUR, "2025-01-01", **dict.fromkeys("ABCD", 1600))


def report(start="2025-03-01", entry_fees=1000, games="A-B:1", **facts):
    return report_of(AMATEUR, start, games, entry_fees=entry_fees, **facts)


def pay(section, amount, **details):
    entry = FeePayment(amount=Decimal(amount), **details)
    record_entry(COMMAND_LINE, section, entry)
    return entry


def sums():
    """Due, received, waived, outstanding and overpaid, checked against the events' own reports."""
    accounts = fee_accounts(ledger_sections(COMMAND_LINE))
    for account in accounts:
        section = Section.objects.get(pk=account.section)
        if section.fee_due and not account.is_withdrawn:
            assert account.balance == fee_balance(section, section.current.report)
            assert account.is_owing != section.fee_paid
    totals = totals_of(accounts)
    assert totals.fee == totals.received + totals.waived + totals.outstanding - totals.overpaid
    return " ".join(map(str, totals[2:]))


def test_the_totals_follow_corrections_amendments_and_withdrawals():
    first = approved(report()).section
    second = approved(report("2025-03-10", Decimal("1234.50"), "C-D:1")).section
    assert sums() == "67.04 0.00 0.00 67.04 0.00"
    pay(first, "0.10")
    pay(first, "0.20")
    pay(first, "29.70", is_waiver=True, reason="charity")
    pay(second, "37.04")
    assert sums() == "67.04 37.34 29.70 0.00 0.00"
    correct(replacement(first.pk, report(entry_fees=500)))
    assert sums() == "52.04 37.34 14.70 0.00 0.00"
    correct(Amend(AMATEUR, day("2025-03-05"), {"fee_percent": "5"}))
    assert sums() == "76.73 37.34 14.70 24.69 0.00"
    correct(Withdraw(second.pk))
    assert sums() == "15.00 37.34 14.70 0.00 37.04"
    reverse_entry(COMMAND_LINE, second.fee_payments.get(), "refunded")
    assert sums() == "15.00 0.30 14.70 0.00 0.00"
    correct(Amend(AMATEUR, None, {"fee_percent": "0"}))
    assert sums() == "0.00 0.30 0.00 0.00 0.30"


def test_a_tournament_counts_once_however_many_sections_it_has(arbiter_actor):
    tournament = weekend(arbiter_actor, systems=BOTH_CHESS_SYSTEMS, entry_fees=1000)
    assert sums() == "0.00 0.00 0.00 0.00 0.00"
    submit_tournament(arbiter_actor, tournament)
    first, second = Section.objects.filter(system=AMATEUR)
    pay(first, "10")
    assert sums() == "30.00 10.00 0.00 20.00 0.00"
    pay(second, "20")
    assert sums() == "30.00 30.00 0.00 0.00 0.00"


@pytest.mark.parametrize(
    ("amount", "details", "cause"),
    [
        ("30.01", {}, "Only 30.00 yuan"),
        ("0", {}, "above zero"),
        ("-1", {}, "above zero"),
        ("1.005", {}, "to the fen"),
        ("1", {"paid_on": day("2025-03-21")}, "after today"),
        ("1", {"is_waiver": True}, "reason"),
    ],
)
def test_a_wrong_entry_is_refused(amount, details, cause):
    with pytest.raises(Refusal, match=cause):
        pay(submitted(report()).section, amount, **details)


def test_a_part_payment_has_a_receipt_that_its_reversal_voids(officer_client):
    section = submitted(report(entry_fees=100_000, organiser="=少年宫")).section
    address = reverse("officer:fee_account", args=[section.pk])
    page, stale = (officer_client.get(address) for _tab in range(2))
    typed = {"amount": "1005.04", "paid_on": "2025-03-18", "payer": "=李四", "reference": "007"}
    assert "Outstanding (yuan) 1994.96" in words(send(officer_client, page, **typed))
    assert "The fee has changed" in words(send(officer_client, stale, **typed))

    entry = FeePayment.objects.get()
    receipt = reverse("officer:fee_receipt", args=[entry.pk])
    said = words(officer_client.get(receipt))
    assert f"2025-{entry.pk:06} Date of payment 18 Mar 2025 Payer =李四" in said
    assert "人民币壹仟零伍元零肆分" in said
    assert "Void" not in said
    sheets = read_sheets(officer_client.get(LEDGER, {"format": "xlsx"}).content)
    assert sheets[1].rows[1] == ["=少年宫", "1", "3000", "1005.04", "0", "1994.96", "0"]
    assert sheets[2].rows[1][6:8] == ["=李四", "007"]

    page = officer_client.get(reverse("officer:fee_entry", args=[entry.pk]))
    assert "Outstanding (yuan) 3000.00" in words(send(officer_client, page, reason="typo"))
    assert "Void" in words(officer_client.get(receipt))
    with pytest.raises(Refusal, match="has been reversed"):
        reverse_entry(COMMAND_LINE, entry, "again")
    assert FeePayment.objects.count() == 2


def test_the_ledger_is_scoped_and_filtered_with_a_fixed_number_of_queries(officer_client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            officer_client.get(LEDGER)
        return len(captured)

    def due(client=officer_client, **asked):
        return client.get(LEDGER, asked).context["totals"].fee

    pay(submitted(report(authority="广东", organiser="甲")).section, "30")
    queries()
    for_one = queries()
    pay(submitted(report("2025-03-10", 2000, "C-D:1", organiser="甲乙")).section, "1")
    submitted(report("2025-03-15", None, "A-D:1"))
    assert queries() == for_one
    assert "give no entry fees: 1." in words(officer_client.get(LEDGER))
    assert due(q="甲") == 90
    assert due(organiser="甲") == due(until="2025-03-10") == 30
    assert due(show="owing") == due(since="2025-03-11") == 60
    assert due(client_of(make_user("provincial", "officer", "广东"))) == 30
    assert due(client_of(make_user("elsewhere", "officer", "浙江"))) == 0


@pytest.mark.parametrize(
    ("amount", "written"),
    [
        ("0.05", "伍分"),
        ("0.50", "伍角"),
        ("10", "壹拾元整"),
        ("325.04", "叁佰贰拾伍元零肆分"),
        ("1409.50", "壹仟肆佰零玖元伍角"),
        ("6007.14", "陆仟零柒元壹角肆分"),
        ("10010", "壹万零壹拾元整"),
        ("107000.53", "壹拾万柒仟元伍角叁分"),
        ("100000001", "壹亿零壹元整"),
    ],
)
def test_amounts_in_capitals(amount, written):
    assert in_capitals(Decimal(amount)) == written
