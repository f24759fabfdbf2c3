"""A parent's journeys on the public site, on a phone and a desktop, in both languages."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import translation
from django.utils.translation import gettext as _
from playwright.sync_api import expect

from accounts.actors import COMMAND_LINE
from publication.models import Query
from publication.queries import answer_query
from tests.browser.conftest import DESKTOP, PHONE
from tests.website.pages.federation import TODAY, build

pytestmark = pytest.mark.browser


@pytest.fixture
def events(transactional_db, set_today):
    set_today(TODAY)
    return build()


@pytest.fixture(
    params=[(PHONE, "zh-hans"), (PHONE, "en"), (DESKTOP, "zh-hans"), (DESKTOP, "en")], ids=str
)
def visitor(request, open_page, events):
    width, language = request.param
    with translation.override(language):
        page = open_page(width=width, language=language)
        page.goto("/")
        yield page


def check(page):
    """Accessible, and no wider than the screen."""
    violations = Axe().run(page).response["violations"]
    assert [(each["id"], [node["target"] for node in each["nodes"]]) for each in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_a_parent_finds_a_rating_sees_why_and_queries_it(visitor):
    visitor.get_by_role("searchbox").press_sequentially("wxm")
    expect(visitor.locator(".found li")).to_have_count(2)
    check(visitor)
    visitor.locator(".found li", has_text="1990").click()

    amateur = visitor.locator("#chess-amateur")
    expect(amateur.locator(".official .figure")).to_have_text("1607")
    expect(amateur.locator(".unofficial .figure")).to_have_text("1612")
    amateur.locator("summary", has_text="Autumn Open").click()
    expect(amateur).to_contain_text("10 × (2 − 1.28) = +7.2")
    check(visitor)

    follow(visitor, _("Query this result"))
    visitor.get_by_label(_("What seems to be wrong?")).fill("Round 2 was a draw.")
    check(visitor)
    visitor.get_by_role("button", name=_("Send to the officer")).click()
    reference = visitor.locator(".reference strong").inner_text()
    answer_query(
        COMMAND_LINE, Query.objects.get(section__name="Autumn Open"), "stands", "It was a win."
    )
    follow(visitor, _("Follow a query"))
    visitor.get_by_role("textbox").fill(reference.lower())
    visitor.keyboard.press("Enter")
    expect(visitor.locator("main")).to_contain_text("It was a win.")
    check(visitor)


def test_a_parent_finds_a_masked_child_through_an_event_then_prints_and_tries_a_result(visitor):
    follow(visitor, _("All events"))
    expect(visitor.locator(".events li", has_text="Lantern Open")).to_contain_text(
        _("Report overdue")
    )
    check(visitor)
    follow(visitor, "Autumn Open")
    expect(visitor.locator(".crosstable")).to_contain_text("欧**")
    check(visitor)
    follow(visitor, "欧**")

    visitor.locator("#chess-amateur").get_by_role("link", name=_("Certificate")).click()
    expect(visitor.locator(".certificate .figure")).to_have_text("1400")
    check(visitor)
    visitor.emulate_media(media="print")
    expect(visitor.get_by_role("navigation")).to_be_hidden()
    visitor.emulate_media(media="screen")
    visitor.go_back()

    visitor.locator("#chess-amateur").get_by_role("link", name=_("Try a result")).click()
    visitor.get_by_label(_("Your opponents' ratings")).fill("1400 1400 1400")
    visitor.get_by_label(_("Your score")).fill("2.5")
    visitor.get_by_role("button", name=_("Calculate")).click()
    expect(visitor.locator("#answer .figure").first).to_have_text("+10")
    expect(visitor.locator("#answer .figure").first).to_be_in_viewport()
    check(visitor)


def test_the_site_can_be_read_without_javascript(open_page, events):
    page = open_page(width=PHONE, language="zh-hans", java_script_enabled=False)
    page.goto("/")
    page.get_by_role("searchbox").fill("K7")
    page.get_by_role("button", name="搜索").click()
    follow(page, "English")
    follow(page, "欧**")
    page.locator("summary", has_text="Autumn Open").click()
    follow(page, "Games and working")
    expect(page.locator(".working")).to_contain_text("10 × (0.5 − 0.48) = +0.2")
