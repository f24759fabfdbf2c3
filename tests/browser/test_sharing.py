"""A visitor takes a list away as a picture and as a table."""

import base64
from io import BytesIO

import pytest
from lxml import html
from PIL import Image
from playwright.sync_api import expect

from players.edition import raise_edition
from players.models import Player
from tests.browser.test_parent import check, events
from tests.office import AMATEUR

__all__ = ["events"]
pytestmark = pytest.mark.browser

READ_CLIPBOARD = """async (kind) => {
    const [item] = await navigator.clipboard.read();
    return (await item.getType(kind)).text();
}"""


def picture_on(page):
    address = page.locator("#pictures img").get_attribute("src")
    return Image.open(BytesIO(base64.b64decode(address.removeprefix("data:image/png;base64,"))))


def test_a_list_becomes_a_picture_and_a_table_whose_text_stays_text(open_page, events):
    Player.objects.filter(number="B").update(name="=1+<b>1")
    raise_edition()
    page = open_page(width=375, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/lists/{AMATEUR}/")
    page.get_by_role("link", name="Share this list").click()
    of_four = picture_on(page)
    assert of_four.format == "PNG"
    check(page)

    page.get_by_role("button", name="Copy the table").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    table = html.fromstring(page.evaluate(READ_CLIPBOARD, "text/html"))
    assert {"'=1+<b>1", "欧**"} < set(table.xpath("//td/text()"))
    assert "\t'=1+<b>1\tB\t" in page.evaluate(READ_CLIPBOARD, "text/plain")

    page.get_by_label("How many players").fill("1")
    page.get_by_role("button", name="Show these players").click()
    expect(page.locator("#excerpt tbody tr")).to_have_count(1)
    assert of_four.height - picture_on(page).height == 3 * 64
