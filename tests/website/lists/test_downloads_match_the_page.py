"""A page's download links give the rows of that page, under every filter and tab."""

import html
import random
import re
from itertools import product

import pytest

from accounts.actors import COMMAND_LINE
from common.http.rate_limits import request_counts
from players.models import Player
from players.register import register_players
from publication.corrections.requests import Withdraw
from tests.conftest import authority_at
from tests.office import AMATEUR, approved, correct, day, issue, open_with, report_of
from tests.website.lists.reading import checksum_of, downloaded, workbook
from website.lists import views
from website.lists.filters import STATUSES, VIEWS, ListFilter

PAGE = f"/lists/{AMATEUR}/2025-04-01/"
CHOICES = {
    "sex": ["F", "M"],
    "region": ["四川", "广东"],
    "age": ["U10", "U14"],
    "title": ["一级棋士"],
    "status": list(STATUSES),
}


@pytest.fixture
def event(db, monkeypatch):
    """Issues a list of three pages, with newcomers, gainers and removed players."""
    monkeypatch.setattr(views, "PAGE_SIZE", 16)
    chance = random.Random(14)
    players = [
        Player(
            number=f"N{number}",
            name=f"Player N{number}",
            sex=chance.choice("MF"),
            birth_year=chance.choice([2012, 2016]),
            home=authority_at(chance.choice(CHOICES["region"])),
            title=chance.choice(["", *CHOICES["title"]]),
        )
        for number in range(48)
    ]
    register_players(COMMAND_LINE, players)
    idle = {f"N{number}": (1500, 30, day("2023-03-01")) for number in range(12)}
    active = {f"N{number}": chance.randrange(1400, 1700) for number in range(12, 36)}
    open_with(AMATEUR, "2025-02-01", **idle, **active)
    games = " ".join(f"N{number}-N{number + 18}:1" for number in range(12, 30))
    event = approved(report_of(AMATEUR, "2025-03-01", games, rounds=18))
    issue(AMATEUR, "2025-04-01")
    return event.pk


def rows_on_screen(client, query):
    """Returns the players' numbers, following "Next page" to the end."""
    page = client.get(PAGE, query).text
    numbers = re.findall(r'href="/players/(\w+)/"', page)
    next_page = re.search(r'page=(\d+)#rows" rel="next"', page)
    return (
        numbers + rows_on_screen(client, query | {"page": next_page[1]}) if next_page else numbers
    )


def links(page, pattern):
    return [html.unescape(link) for link in re.findall(pattern, page)]


def buttons(page):
    return links(page, r'class="button small" rel="nofollow" href="/lists/([^"]+)"')


def rows_in_file(client, address):
    if ".csv" in address:
        return [row["id"] for row in downloaded(client, address)]
    header, *rows = workbook(client, address)
    column = header.index("ID_No" if "swiss-manager" in address else "Number")
    return [row[column] for row in rows]


@pytest.mark.parametrize("view", ["", *VIEWS])
def test_each_download_holds_the_rows_on_screen_in_their_order(client, event, view):
    assert {*CHOICES, "view"} == set(ListFilter._fields)
    singles = [{name: value} for name, values in CHOICES.items() for value in values]
    every_mix = list(product(*(["", *values] for values in CHOICES.values())))
    mixes = [
        dict(zip(CHOICES, mix, strict=True)) for mix in random.Random(view).sample(every_mix, 20)
    ]
    sizes = set()
    for filters in [{}, *singles, *mixes]:
        request_counts().clear()
        query = filters | {"view": view}
        shown = rows_on_screen(client, query)
        files = [rows_in_file(client, link) for link in buttons(client.get(PAGE, query).text)]
        assert files == [shown] * 3, query
        sizes.add(len(shown))
    assert len(sizes) > 3


def test_a_correction_does_not_come_between_a_page_and_its_file(client, event):
    shown = rows_on_screen(client, {})
    page = client.get(PAGE).text
    correct(Withdraw(event))
    assert rows_on_screen(client, {}) != shown
    assert [rows_in_file(client, link) for link in buttons(page)] == [shown] * 3


def test_a_filtered_page_still_links_to_the_whole_list_that_its_checksum_covers(client, event):
    page = client.get(PAGE, {"sex": "F", "view": "gainers"}).text
    (link,) = links(page, r'href="/lists/([^"]+)">2025-04-01.csv<')
    rows = downloaded(client, link)
    assert len(rows) == 48
    assert checksum_of(rows) in page
    assert rows == downloaded(client, f"{AMATEUR}/2025-04-01.csv")
