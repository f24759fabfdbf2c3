"""A busy page's layout is drawn once, and must still be what Django would draw for that page."""

import pytest
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from players.edition import public_stamp, sharing_readings
from website.layouts import LISTS_LAYOUT, PLAYERS_LAYOUT

ORDINARY_PAGE = "site/slots.html"


@pytest.mark.parametrize(
    ("layout", "address"),
    [(PLAYERS_LAYOUT, "/players/<1>/"), (LISTS_LAYOUT, "/lists/chess-amateur/")],
)
def test_a_filled_layout_is_the_page_that_django_draws(db, rf, layout, address):
    with sharing_readings(public_stamp()):
        for language, query in [("en", "?q=\"><b>'&page=2"), ("zh-hans", "?q=王"), ("en", "")]:
            request = rf.get(address + query)
            with translation.override(language):
                context = {"layout": layout.template, "slot": SafeString("Words")}
                expected = render_to_string(ORDINARY_PAGE, context, request)
                assert layout.page(request, "Words", "Words").text == expected


def test_a_title_is_text_and_the_content_is_html(db, rf):
    page = PLAYERS_LAYOUT.page(rf.get("/players/"), "</title><b>", "<p>Words</p>").text
    assert "<title>&lt;/title&gt;&lt;b&gt; · " in page
    assert "<p>Words</p>" in page
