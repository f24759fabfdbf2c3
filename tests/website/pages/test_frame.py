"""What all pages share: the menu, the language switch, and how figures and dates are written."""

from datetime import UTC, date, datetime

import pytest
from django.core.cache import caches
from django.utils import translation

from accounts.templatetags.systems import score
from common.templatetags.office import day, days, signed_hundredths
from tests.office import AMATEUR, DRAUGHTS
from website.players.chart import history_chart


def test_a_public_page_is_the_same_for_a_visitor_and_an_officer(client, officer_client):
    as_visitor = client.get("/")
    caches["pages"].clear()
    assert officer_client.get("/").text == as_visitor.text
    assert not as_visitor.cookies


def test_the_language_link_returns_to_the_page_in_that_language(client, db):
    reply = client.get("/language/zh-hans/", {"next": "/players/?q=王"}, follow=True)
    assert '<html lang="zh-hans">' in reply.text
    assert 'value="王"' in reply.text


@pytest.mark.parametrize(
    "target", ["https://example.org/", "//example.org/", "/\\example.org", "/\n"]
)
def test_the_language_link_never_leads_off_the_site(client, db, target):
    assert client.get("/language/en/", {"next": target})["Location"] == "/"


def test_changes_and_scores_are_written_exactly():
    changes = [signed_hundredths(change) for change in (1250, -5, 1000, 0, None)]
    assert changes == ["+12.5", "−0.05", "+10", "0", "–"]
    assert [score(halves, AMATEUR) for halves in (0, 1, 9)] == ["0", "½", "4½"]
    assert score(9, DRAUGHTS) == "9"


@pytest.mark.parametrize(
    ("last", "english", "chinese"),
    [
        (date(2025, 3, 1), "1 Mar 2025", "2025年3月1日"),
        (date(2025, 3, 7), "1 – 7 Mar 2025", "2025年3月1日至7日"),
        (date(2025, 4, 2), "1 Mar – 2 Apr 2025", "2025年3月1日至4月2日"),
        (date(2026, 3, 2), "1 Mar 2025 – 2 Mar 2026", "2025年3月1日至2026年3月2日"),
    ],
)
def test_dates_are_written_in_the_readers_language(last, english, chinese):
    assert days(date(2025, 3, 1), last) == english
    with translation.override("zh-hans"):
        assert days(date(2025, 3, 1), last) == chinese


def test_a_moment_falls_on_its_beijing_day():
    assert day(datetime(2025, 3, 1, 17, tzinfo=UTC)) == "2 Mar 2025"


def test_the_chart_breaks_its_line_where_there_is_no_rating():
    chart = history_chart(
        {date(year, 1, 1): rating for year, rating in enumerate([1500, 1530, None, 1510], 2021)}
    )
    assert [(one.rating, other.rating) for one, other in chart.lines] == [(1500, 1530)]
    assert [line.rating for line in chart.grid] == [1490, 1500, 1510, 1520, 1530, 1540]
    assert history_chart({date(2021, 1, 1): 1500}) is None


def test_the_menu_marks_the_current_section_and_fits_the_role(
    client, arbiter_client, officer_client
):
    assert (
        '<a href="/players/" aria-current="page">Players</a>' in client.get("/players/nobody/").text
    )
    menus = [
        each.get("/desk/", follow=True).text.partition("</nav>")[0]
        for each in (arbiter_client, officer_client)
    ]
    assert [("My events" in menu, "Inbox" in menu) for menu in menus] == [
        (True, False),
        (True, True),
    ]
