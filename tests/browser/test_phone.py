"""What only a phone shows a parent: Back, a lost network, the next page and large text."""

import pytest
from playwright.sync_api import expect

from publication.corrections.requests import FixOpening
from tests.browser.test_parent import check, events, follow
from tests.office import AMATEUR, DRAUGHTS, correct, open_with

__all__ = ["events"]
pytestmark = pytest.mark.browser

SMALL_PHONE = 360
# A crosstable is left out: it scrolls sideways at any size of text.
FIGURES = (
    ".rating:not(.crosstable *), .figure, .found dd, .overview strong, .ledger summary strong, "
    ".changes td.num"
)
# Returns the text of each element that reaches past the screen, its own box or one that clips it.
CUT_OFF = """elements => elements.filter(element => {
  const text = document.createRange();
  text.selectNodeContents(element);
  const {left, right, width} = text.getBoundingClientRect();
  if (!width || !element.checkVisibility()) return false;
  for (let box = element; box; box = box.parentElement) {
    const edges = box.getBoundingClientRect();
    const clips = box === element || getComputedStyle(box).overflowX !== "visible";
    if (clips && (left < edges.left - 1 || right > edges.right + 1)) return true;
  }
  return right > innerWidth;
}).map(element => element.textContent.trim())"""


@pytest.fixture
def phone(open_page):
    return open_page(width=SMALL_PHONE, has_touch=True)


@pytest.mark.parametrize("start", ["/", "/players/", "/players/nobody/"])
def test_a_search_survives_back(phone, events, start):
    phone.goto(start)
    phone.get_by_role("searchbox").fill("wxm")
    expect(phone.locator("#found")).to_contain_text("may be a namesake")
    phone.locator(".found li", has_text="1990").click()
    phone.wait_for_url("/players/A1/")
    phone.go_back()
    expect(phone.get_by_role("searchbox")).to_have_value("wxm")
    expect(phone.locator(".found li")).to_have_count(2)
    expect(phone.get_by_role("navigation", name="Main menu")).to_be_visible()


def test_a_search_survives_a_change_of_language(phone, events):
    phone.goto("/")
    phone.get_by_role("searchbox").fill("小明")
    expect(phone.locator(".found li")).to_have_count(2)
    follow(phone, "中文")
    expect(phone.get_by_role("searchbox", name="查找棋手")).to_have_value("小明")


def test_a_search_says_that_the_network_failed_and_can_be_tried_again(browser, live_server, events):
    # Not `open_page`, which would take htmx's note of the failure for a script error.
    with browser.new_context(viewport={"width": SMALL_PHONE, "height": 800}) as context:
        page = context.new_page()
        page.goto(live_server.url)
        page.get_by_role("searchbox").fill("wxm")
        expect(page.locator(".found li")).to_have_count(2)

        context.set_offline(True)
        page.get_by_role("searchbox").fill("K7")
        expect(page.get_by_role("alert")).to_contain_text("Check your connection")
        expect(page.locator(".found li")).to_have_count(0)
        page.get_by_role("button", name="Search").click()
        expect(page.get_by_role("alert")).to_be_in_viewport()

        context.set_offline(False)
        page.get_by_role("button", name="Search").click()
        expect(page.locator(".found li")).to_contain_text("欧**")
        expect(page.get_by_role("alert")).to_be_hidden()


def test_the_next_page_opens_at_the_rows(phone):
    open_with(AMATEUR, "2025-10-01", **{f"N{number}": 1900 - number for number in range(110)})
    phone.goto(f"/lists/{AMATEUR}/?sex=M")
    follow(phone, "Next page")
    first_row = phone.locator(".rating-list tbody tr").first
    expect(first_row).to_contain_text("1850")
    assert 0 <= first_row.bounding_box()["y"] < 200


def test_a_revised_rating_leads_to_its_row_in_the_erratum(phone, events):
    correct(FixOpening(AMATEUR, "B", 1900))
    phone.goto("/players/K7/")
    check(phone)
    follow(phone, "Erratum: list of 1 Feb 2026, revision 2")
    expect(phone.locator("tr:target")).to_contain_text("欧**")
    expect(phone.locator("tr:target")).to_be_in_viewport()
    phone.goto(f"/tournaments/{events.listed}/")
    expect(phone.get_by_role("columnheader", name="Counted score")).to_be_visible()
    check(phone)


@pytest.mark.parametrize("language", ["zh-hans", "en"])
@pytest.mark.parametrize("font_size", [16, 20, 32])
def test_large_text_cuts_no_rating_off(open_page, events, language, font_size):
    correct(FixOpening(AMATEUR, "B", 1900))
    page = open_page(width=SMALL_PHONE, language=language)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.enable")
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    faults = {}
    for address in (
        "/",
        "/players/?q=wxm",
        "/players/A1/",
        f"/players/A1/certificate/{AMATEUR}/2026-02-01/?revision=1",
        f"/lists/{AMATEUR}/",
        f"/lists/{DRAUGHTS}/?sex=M",
        f"/lists/{AMATEUR}/2026-02-01/revisions/2/",
        f"/tournaments/{events.listed}/",
        f"/tournaments/{events.draughts}/",
        f"/tournaments/{events.listed}/1/",
    ):
        page.goto(address)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{font_size}px"
        assert page.locator(FIGURES).count()
        faults[address] = page.locator(FIGURES).evaluate_all(CUT_OFF)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults[address].append("wider than the screen")
    assert {address: found for address, found in faults.items() if found} == {}
