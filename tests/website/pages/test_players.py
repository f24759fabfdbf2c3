import html

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE
from players.models import Player
from players.register import register_players
from publication.corrections.requests import Merge
from tests.conftest import authority_at
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    LOCAL,
    approved,
    correct,
    day,
    issue,
    open_with,
    report_of,
)
from tests.website.pages.federation import TODAY, rated, register_people, sign
from website.players.public_career import find_player, public_career


def profile(number, system):
    return public_career(find_player(number), system)


def test_the_home_page_has_each_systems_leaders_its_next_date_and_rated_events(read, events):
    page = read("/")
    assert "Amateur chess 1 Feb 2026 4 active players 1 王小明 Guangdong/深圳 1607" in page
    assert "Next list: 1 Apr 2026" in page
    assert "Spring Open" in page
    assert "March Open" not in page


def test_an_empty_office_has_a_home_page(read, db):
    assert read("/").count("No list has been issued yet.") == 4


@pytest.mark.parametrize("typed", ["小明", "wxm", "wang xiaoming"])
def test_search_tells_namesakes_apart(read, events, typed):
    page = read("/players/", q=typed)
    assert "王小明 A1 Male born 1990 Guangdong/深圳" in page
    assert "王小明 A2 Male born 2001 Zhejiang Amateur chess 1520 Looking for your own" in page


@pytest.mark.parametrize("typed", ["小明", "wxm", "wang xiaoming"])
def test_a_name_search_that_finds_someone_says_that_masked_children_are_left_out(
    read, events, typed
):
    assert "Children whose names are masked are not listed" in read("/players/", q=typed)


def test_a_player_found_by_number_is_not_called_a_namesake(read, events):
    assert "namesake" not in read("/players/", q="k7")


def test_a_masked_child_is_found_by_number_alone(read, events):
    assert "欧** K7" in read("/players/", q="k7")
    assert "No player was found." in read("/players/", q="欧阳芷菡")


@pytest.mark.parametrize(
    "query", [{"q": "%_\\"}, {"q": "王", "page": "x"}, {"q": "王", "page": "9" * 30}, {}]
)
def test_search_survives_nonsense(read, db, query):
    assert "Find a player" in read("/players/", **query)


def test_a_players_page_keeps_the_official_rating_apart_from_the_expected_one(read, events):
    page = read("/players/A1/")
    assert (
        "Official rating 1607 List of 1 Feb 2026 Rank 1 32 rated games "
        "Expected rating 1612 For 1 Apr 2026 not official" in page
    )
    assert "Spring Open 20 – 21 Feb 2026 1 from 1 game +4.8 Pending" in page
    assert "From 1600 to 1607." in page
    assert (
        "To keep the rating on 1 Apr 2028, play in a rated event that ends by 31 Mar 2028." in page
    )


def test_a_player_with_nothing_pending_has_no_expected_rating(read, db, set_today):
    set_today(TODAY)
    open_with(AMATEUR, "2026-02-01", A=1500)
    assert "Expected" not in read("/players/A/")


def test_a_player_about_to_lapse_is_warned(client, db, set_today):
    set_today(TODAY)
    open_with(AMATEUR, "2026-02-01", A=(1500, 30, day("2024-03-01")))
    page = client.get("/players/A/").text
    assert "the list of 1 Apr 2026 will remove the rating" in page
    assert 'class="alert warning">To keep the rating on 1 Apr 2026' in page


def test_a_removed_player_is_told_which_list_did_it_and_of_no_removal_to_come(read, db, set_today):
    set_today(TODAY)
    open_with(AMATEUR, "2025-12-01", A=(1500, 30, day("2024-01-01")), B=1500)
    issue(AMATEUR, TODAY)
    approved(report_of(AMATEUR, "2026-03-01", "A-B:1"))
    page = read("/players/A/")
    assert "The list of 1 Feb 2026 removed the rating. Expected rating 1505" in page
    assert "To keep the rating" not in page


def test_a_removed_player_whose_late_result_is_too_low_is_not_removed_twice(read, db, set_today):
    set_today(TODAY)
    open_with(DRAUGHTS, "2025-07-01", A=1990, B=2100)
    issue(DRAUGHTS, TODAY)
    approved(report_of(DRAUGHTS, "2025-12-20", "A-B:0"))
    page = read("/players/A/")
    assert "the list of 1 Jul 2026 will show no rating" in page
    assert "will remove" not in page


def test_progress_to_a_first_rating_is_shown(client, events):
    assert '<progress value="3" max="9"' in client.get("/players/K7/").text


def test_an_unsigned_entry_has_no_figure_and_neither_has_what_rests_on_it(events):
    unsigned, opponent = profile("A2", LOCAL), profile("A1", LOCAL)
    assert [(entry.status, entry.rating, entry.games) for entry in unsigned.entries] == [
        ("withheld", None, None)
    ] * 2
    assert [each.result for each in unsigned.events + opponent.events] == [None] * 4
    assert (unsigned.outlook, opponent.outlook) == (None, None)
    assert (opponent.current.rating, opponent.current.working.steps) == (1561, ())
    assert all(each.result for each in profile("B", LOCAL).events)


def test_a_signed_entry_does_not_give_away_the_unsigned_one_before_it(events):
    sign("2026-01-01", "浙江")
    shown = profile("A2", LOCAL)
    assert (shown.current.rating, shown.current.change, shown.current.working.steps) == (
        1726,
        None,
        (),
    )
    assert [each.result is None for each in shown.events] == [False, True]


def test_the_changes_that_lead_to_an_unsigned_entry_are_withheld_once_its_list_is_issued(
    db, set_today
):
    set_today(TODAY)
    register_people()
    open_with(LOCAL, "2025-01-01", A1=1500, B=1500)
    sign("2025-01-01", "")
    rated(LOCAL, "2025-05-01", "A1-B:1", level="city")
    assert profile("A1", LOCAL).events[0].result.change == 750
    issue(LOCAL, TODAY)
    shown = profile("A1", LOCAL)
    assert (shown.events[0].result, shown.outlook, shown.last_published.rating) == (
        None,
        None,
        1500,
    )


def test_a_certificate_states_the_rating_on_the_list_asked_for(read, events):
    page = read("/players/A1/certificate/chess-amateur/2025-10-01/")
    assert "on the list of 1 Oct 2025 is 1600 Amateur chess Rank 1" in page


def test_a_certificate_from_a_partly_signed_list_has_no_rank_or_checksum(read, events):
    page = read("/players/A1/certificate/chess-local/2026-01-01/")
    assert "is 1561 Local chess Rated games" in page
    assert "checksum" not in page


def test_there_is_no_certificate_without_a_public_rating(client, events):
    for tail in (
        "chess-local/2026-01-01",
        "chess-amateur/2025-10-02",
        "go/2025-10-01",
        "chess-amateur/today",
    ):
        assert client.get(f"/players/A2/certificate/{tail}/").status_code == 404


def test_a_merged_number_leads_to_the_record_that_was_kept(client, events):
    correct(Merge("A2", "D"))
    assert client.get("/players/D/")["Location"] == "/players/A2/"


@pytest.mark.parametrize("number", ["007", "粤 12?#%", "<b>&'"])
def test_any_number_has_an_address(client, db, number):
    register_players(
        COMMAND_LINE,
        [Player(number=number, name="<i>Bo", sex="M", birth="1990", home=authority_at(""))],
    )
    address = (
        client.get("/players/", {"q": "bo"}).text.partition('<div><a href="')[2].partition('"')[0]
    )
    reply = client.get(html.unescape(address))
    assert f"&lt;i&gt;Bo ({html.escape(number)}) · " in reply.text
    assert "<i>" not in reply.text


def test_an_unknown_number_offers_the_search(client, db):
    reply = client.get("/players/nobody/")
    assert (reply.status_code, 'role="search"' in reply.text) == (404, True)


def test_a_players_page_takes_as_many_queries_for_many_events_as_for_one(client, db, set_today):
    set_today(TODAY)
    open_with(LOCAL, "2026-01-01", A=1500, B=1500, C=1400)
    sign("2026-01-01", "广东")
    counts = []
    for starts in (["2026-01-05"], ["2026-01-10", "2026-01-15", "2026-01-20"]):
        for start in starts:
            approved(
                report_of(
                    LOCAL,
                    start,
                    f"A-B:1 A-C:{'10='[len(counts) and starts.index(start)]}",
                    level="city",
                )
            )
        with CaptureQueriesContext(connection) as queries:
            client.get("/players/A/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
