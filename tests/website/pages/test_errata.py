"""From a revised figure to its erratum, and from a certificate to its revision."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from publication.corrections.requests import FixOpening, Merge, Withdraw
from tests.office import AMATEUR, LOCAL, approved, correct, issue, open_with, register, report_of
from tests.website.pages.federation import TODAY, sign
from website.lists import views

CERTIFICATE = "/players/A1/certificate/chess-amateur/2025-12-01/"


def errata_on(client, address):
    links = re.findall(r'href="/lists/([^"]*/revisions/\d[^"]*)"', client.get(address).text)
    return {html.unescape(link) for link in links}


def test_a_player_links_to_the_errata_that_changed_them_and_no_others(client, events):
    correct(Withdraw(events.listed))
    assert errata_on(client, "/players/A1/") == {
        f"{AMATEUR}/2025-12-01/revisions/2/?player=A1#player",
        f"{AMATEUR}/2026-02-01/revisions/2/?player=A1#player",
    }
    assert errata_on(client, "/players/A2/") == set()


def test_a_player_whom_a_revision_took_off_every_list_still_finds_the_erratum(client, db):
    open_with(AMATEUR, "2025-10-01", A=1500, B=1500)
    correct(FixOpening(AMATEUR, "A", None))
    assert errata_on(client, "/players/A/") == {
        f"{AMATEUR}/2025-10-01/revisions/2/?player=A#player"
    }


def test_a_withdrawn_event_links_to_the_first_list_that_it_revised(client, events):
    assert errata_on(client, f"/tournaments/{events.listed}/") == set()
    correct(Withdraw(events.listed))
    assert errata_on(client, f"/tournaments/{events.listed}/") == {
        f"{AMATEUR}/2025-12-01/revisions/2/"
    }


def test_an_event_links_each_entrant_whom_another_correction_reached(client, events):
    correct(FixOpening(AMATEUR, "B", 1900))
    assert errata_on(client, f"/tournaments/{events.listed}/") == {
        f"{AMATEUR}/2025-12-01/revisions/2/?player={number}#player" for number in ("A1", "B", "K7")
    }


def test_the_link_opens_the_erratum_at_the_players_row(client, events, monkeypatch):
    monkeypatch.setattr(views, "PAGE_SIZE", 1)
    correct(Withdraw(events.listed))
    page = client.get(f"/lists/{AMATEUR}/2025-12-01/revisions/2/?player=K7").text
    assert re.search(r'<tr id="player">\s*<td class="name"><a href="/players/K7/">欧\*\*<', page)


def test_nothing_shows_that_an_unsigned_entry_was_revised(client, read, events):
    erratum = f"/lists/{LOCAL}/2025-01-01/revisions/2/"
    correct(FixOpening(LOCAL, "A2", 1491))
    pages = ["/players/A2/", f"/tournaments/{events.local}/"]
    assert [link for page in pages for link in errata_on(client, page) if "A2" in link] == []
    assert "Revised" not in read("/players/A2/")
    assert read(erratum, player="A2") == read(erratum, player="nobody")
    for revision in (1, 2):
        certificate = f"/players/A2/certificate/{LOCAL}/2025-01-01/?revision={revision}"
        assert client.get(certificate).status_code == 404

    sign("2025-01-01", "浙江")
    assert f"{LOCAL}/2025-01-01/revisions/2/?player=A2#player" in errata_on(client, "/players/A2/")


def test_more_lists_events_and_revisions_take_no_more_queries(client, db, set_today):
    set_today(TODAY)
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500)
    counts = []
    for months, ratings in ((["03"], [1510]), (["05", "07", "09"], [1520, 1530, 1540])):
        for month in months:
            approved(report_of(AMATEUR, f"2025-{month}-01", "A-B:1"))
        issue(AMATEUR, f"2025-{int(months[-1]) + 1:02}-01")
        for rating in ratings:
            correct(FixOpening(AMATEUR, "A", rating))
        with CaptureQueriesContext(connection) as queries:
            assert errata_on(client, "/players/A/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_certificate_keeps_its_figure_and_says_that_there_is_a_later_one(client, read, events):
    link = f"{CERTIFICATE}?revision=latest"
    assert link in client.get("/players/A1/").text
    assert client.get(link)["Location"] == f"{CERTIFICATE}?revision=1"
    assert "later one" not in read(CERTIFICATE, revision=1)
    correct(Withdraw(events.listed))

    first = read(CERTIFICATE, revision=1)
    assert "is 1607 Amateur chess" in first
    assert "a later one, revision 2. This player's entry has changed since." in first
    assert f"{CERTIFICATE}?revision=1" in first
    assert client.get(link)["Location"] == f"{CERTIFICATE}?revision=2"
    untouched = read(CERTIFICATE.replace("A1", "A2"), revision=1)
    assert "a later one, revision 2. This player's rating is the same in it." in untouched


def test_an_address_without_a_revision_gives_the_latest_and_names_it(read, events):
    correct(Withdraw(events.listed))
    page = read(CERTIFICATE)
    assert "is 1600 Amateur chess" in page
    assert f"{CERTIFICATE}?revision=2" in page
    assert "Erratum: list of 1 Dec 2025, revision 2" in page


def test_an_old_address_still_opens_after_the_rating_was_taken_away(read, db):
    open_with(AMATEUR, "2025-10-01", A=1500, B=1500)
    correct(FixOpening(AMATEUR, "A", None))
    page = read("/players/A/certificate/chess-amateur/2025-10-01/")
    assert "This player's entry has changed since." in page
    assert "is 1500 Amateur chess" in page


def test_a_certificate_from_before_a_merge_keeps_its_figure_and_masks_a_child(client, read, events):
    register("KEPT", birth="2016")
    correct(Merge("KEPT", "A2"))
    address = "/players/A2/certificate/chess-amateur/2025-10-01/"
    page = read(address, revision=1)
    assert "is 1520 Amateur chess" in page
    assert "小明" not in page
    assert client.get(address)["Location"] == address.replace("A2", "KEPT")


@pytest.mark.parametrize("revision", ["0", "2", "x", "9" * 30])
def test_there_is_no_certificate_of_a_revision_that_was_never_issued(client, events, revision):
    assert client.get(CERTIFICATE, {"revision": revision}).status_code == 404
