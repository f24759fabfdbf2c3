"""An officer records a part of a fee, and goes back."""

import pytest
from playwright.sync_api import expect

from tests.desks.officer.test_fee_ledger import office, report
from tests.office import submitted

__all__ = ["office"]
pytestmark = pytest.mark.browser


def test_back_does_not_offer_the_same_payment_again(open_page, officer):
    section = submitted(report(entry_fees=1000, organiser="A club")).section
    page = open_page(officer, width=375)
    page.goto(f"/desk/officer/fees/events/{section.pk}/")
    amount = page.locator("[name=amount]")
    amount.fill("10")
    page.get_by_label("Payment reference").fill("WX001")
    page.get_by_role("button", name="Record a payment").click()
    expect(page.get_by_text("The entry is recorded.")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("The entry is recorded.")).to_be_hidden()
    expect(amount).to_have_value("20.00")
    expect(page.get_by_label("Payment reference")).to_have_value("")
