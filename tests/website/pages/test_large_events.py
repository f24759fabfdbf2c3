"""An event's tables have pages, and an entrant can be found on them."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.http import HttpResponse

from tests.office import AMATEUR, open_with
from tests.website.pages.federation import TODAY, rated, register_people
from website import caching


@pytest.fixture
def address(db, set_today, monkeypatch):
    """The order of places is A1, B, C, D, K7, A2, on three pages."""
    set_today(TODAY)
    monkeypatch.setattr("website.events.tables.ENTRANTS_A_PAGE", 2)
    register_people()
    open_with(AMATEUR, "2026-02-01", K7=1400, A1=1600, A2=1520, B=1600, C=1500, D=1500)
    event = rated(AMATEUR, "2026-02-07", "K7-A1:0 B-A2:1 C-D:=")
    return f"/tournaments/{event}/"


def shown(client, address, **query):
    """Returns the numbers of the players in the crosstable, who are also those with changes."""
    changes, _heading, crosstable = client.get(address, query).text.partition('id="crosstable"')
    link = re.compile(r'href="/players/(\w+)/"')
    assert link.findall(changes) == link.findall(crosstable)
    return link.findall(crosstable)


def test_each_entrant_is_on_one_page(client, address):
    pages = [shown(client, address, page=page) for page in (1, 2, 3)]
    assert pages == [["A1", "B"], ["C", "D"], ["K7", "A2"]]
    assert shown(client, address, page="x", no="y") == ["A1", "B"]


def test_without_places_both_tables_go_by_score(client, address, monkeypatch):
    monkeypatch.setattr("website.events.tables.ENTRANTS_A_PAGE", 6)
    assert shown(client, address) == ["A1", "B", "C", "D", "K7", "A2"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("小明", ["A1", "A2"]), ("k7", ["K7"]), ("5", ["C"]), ("欧", ["K7"]), ("芷菡", []), ("*", [])],
)
def test_an_entrant_is_found_by_what_the_page_shows(client, address, typed, found):
    assert shown(client, address, q=typed) == found


@pytest.mark.parametrize("start", ["/players/K7/", "{address}1/"])
def test_a_link_to_the_results_opens_at_the_entrants_row(client, address, start):
    page = client.get(start.format(address=address)).text
    [link] = set(re.findall(rf'href="({address}\?[^"]+)#entrant"', page))
    row = client.get(link).text.partition('<tr id="entrant">')[2].partition("</tr>")[0]
    assert 'href="/players/K7/"' in row


def test_the_api_gives_an_event_whole_or_in_pages(client, address, monkeypatch):
    monkeypatch.setattr("website.api.events.LARGEST_PAGE", 4)
    endpoint = f"/api/v1{address.rstrip('/')}"
    whole = client.get(endpoint).json()
    first, second = (client.get(endpoint, {"page": page}).json() for page in (1, 2))
    assert (len(first["players"]), len(second["players"])) == (4, 2)
    for field in ("players", "games"):
        assert first[field] + second[field] == whole[field]


def test_people_who_ask_for_one_page_at_once_share_one_drawing(rf, monkeypatch):
    visitors = 5
    all_asking = Barrier(visitors)
    drawings = []

    def stamp():
        all_asking.wait()
        return "1"

    @caching.public_page
    def slow_page(request):
        drawings.append(sum(range(3_000_000)))  # Long enough for the others to have their turn.
        return HttpResponse("page")

    monkeypatch.setattr(caching, "public_stamp", stamp)
    with ThreadPoolExecutor(visitors) as threads:
        replies = list(threads.map(slow_page, [rf.get("/") for _ in range(visitors)]))
    assert [reply.content for reply in replies] == [b"page"] * visitors
    assert len(drawings) == 1
