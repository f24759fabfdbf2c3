import html

import pytest
from django.utils.html import strip_tags

from tests.website.pages.federation import TODAY, build


@pytest.fixture
def events(db, set_today):
    set_today(TODAY)
    return build()


@pytest.fixture
def read(client):
    """`read(address, **query)` is the words of a page, with single spaces between them."""

    def words(address, **query):
        reply = client.get(address, query)
        assert reply.status_code == 200
        return " ".join(html.unescape(strip_tags(reply.text.replace("<", " <"))).split())

    return words
