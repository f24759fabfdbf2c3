import gzip

import pytest
from django.http import HttpResponse
from django.middleware.csrf import get_token

from accounts.actors import COMMAND_LINE
from players.edition import raise_edition
from players.register import set_consent
from tests.office import AMATEUR
from tests.website.pages.federation import CHILD
from website.caching import public_page

PAGE = f"/lists/{AMATEUR}/"


@pytest.mark.parametrize("address", [PAGE, f"/api/v1/lists/{AMATEUR}/latest"])
def test_a_hit_is_one_query_and_consent_ends_it(client, events, address, django_assert_num_queries):
    first = client.get(address)
    assert first["Cache-Control"] == "no-cache"
    held = {"if-none-match": first["ETag"]}
    with django_assert_num_queries(2):
        assert client.get(address).content == first.content
        assert client.get(address, headers=held).status_code == 304
    set_consent(COMMAND_LINE, ["B"], "no")
    assert "张伟" in first.text
    assert "张**" in client.get(address, headers=held).text


def test_the_day_turns_at_midnight_in_beijing(client, events, set_today):
    set_today("2030-05-16", hour=23)
    assert CHILD["name"] not in client.get(PAGE).text
    set_today("2030-05-17", hour=0)
    assert CHILD["name"] in client.get(PAGE).text


def test_each_language_has_its_own_copy(client, events):
    english = client.get(PAGE)
    chinese = client.get(
        PAGE, headers={"accept-language": "zh-hans", "if-none-match": english["ETag"]}
    )
    assert "Top gainers" in english.text
    assert "涨分榜" in chinese.text


def test_a_page_is_compressed_for_whoever_can_read_that(client, events):
    zipped = client.get(PAGE, headers={"accept-encoding": "gzip, br"})
    assert zipped["Content-Encoding"] == "gzip"
    assert gzip.decompress(zipped.content) == client.get(PAGE).content


def test_a_page_drawn_while_consent_changed_is_not_served_again(rf, db):
    names = iter(["in full", "masked"])

    @public_page
    def view(request):
        name = next(names)
        raise_edition()
        return HttpResponse(name)

    assert [view(rf.get("/")).text for _ in range(2)] == ["in full", "masked"]


@pytest.mark.parametrize(
    ("method", "finish"),
    [
        ("post", lambda request, response: None),
        ("get", lambda request, response: get_token(request)),
        ("get", lambda request, response: response.set_cookie("name")),
        ("get", lambda request, response: setattr(response, "status_code", 404)),
    ],
)
def test_a_reply_that_is_not_for_everyone_is_not_kept(rf, db, method, finish):
    replies = iter("ab")

    @public_page
    def view(request):
        finish(request, response := HttpResponse(next(replies)))
        return response

    assert [view(getattr(rf, method)("/")).text for _ in range(2)] == ["a", "b"]
