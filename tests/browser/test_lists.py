"""A visitor's journeys through the lists, on a phone and a desktop, in both languages."""

import pytest
from django.utils.translation import gettext as _
from playwright.sync_api import expect

from publication.corrections.requests import Withdraw
from tests.browser.test_parent import check, events, follow, visitor
from tests.office import AMATEUR, correct

__all__ = ["events", "visitor"]
pytestmark = pytest.mark.browser


def test_a_visitor_filters_a_list_downloads_it_and_reads_an_erratum(visitor, events):
    follow(visitor, _("Lists"))
    visitor.wait_for_url("/lists/")
    check(visitor)
    visitor.locator(".latest-list a").first.click()
    rows = visitor.locator(".rating-list tbody tr")
    expect(rows).to_have_count(4)
    expect(visitor.locator("svg.chart")).to_be_visible()

    visitor.locator(".list-filters summary").click()
    visitor.get_by_label(_("Age group")).select_option("U10")
    visitor.get_by_role("button", name=_("Apply filters")).click()
    expect(rows).to_have_count(1)
    expect(rows.locator(".rank")).to_have_text("1(4)")
    check(visitor)
    with visitor.expect_download() as download:
        follow(visitor, "CSV")
    assert download.value.suggested_filename == f"{AMATEUR}-2026-02-01-U10-ranking.csv"

    correct(Withdraw(events.listed))
    follow(visitor, _("Past lists"))
    visitor.wait_for_url("**/archive/")
    check(visitor)
    follow(visitor, _("Revisions, errata and checksums"))
    visitor.wait_for_url("**/revisions/")
    check(visitor)
    follow(visitor, _("Erratum"))
    expect(visitor.locator("tbody tr").first).to_contain_text("1607")
    check(visitor)

    follow(visitor, _("Data API"))
    visitor.locator("summary", has_text=_("Fields of the reply")).nth(2).click()
    expect(visitor.get_by_text("items[].overall_rank")).to_be_visible()
    check(visitor)
