"""The first ratings and draughts events that are filed, and the record of sending them."""

import pytest

from common.spreadsheets.reading import read_sheets
from publication.corrections.requests import FixFacts, Merge, Withdraw
from tests.desks.officer.pages import hidden, send, words
from tests.office import (
    DRAUGHTS,
    LOCAL,
    approved,
    correct,
    open_with,
    register,
    replacement,
    report_of,
)

FIRST_RATINGS = "/desk/officer/filings/first-ratings/"
FMJD = "/desk/officer/filings/fmjd/"


@pytest.fixture(autouse=True)
def office(db, set_today):
    set_today("2025-03-20")
    open_with(LOCAL, "2025-01-01", **dict.fromkeys("ABCDEFGHI", 1300))


def debut(number, last="1", start="2025-03-01", **facts):
    games = " ".join(f"{number}-{other}:=" for other in "ABCDEFGH")
    return report_of(LOCAL, start, f"{games} {number}-I:{last}", cm=1500, **facts)


def statuses(client, address):
    return [row.due.status for row in client.get(address).context["rows"]]


def record(client, address, sent_on="2025-03-19"):
    return send(client, client.get(address), sent_on=sent_on)


def test_first_ratings_need_sending_again_only_when_they_change(officer_client):
    register("N M K")
    event = approved(debut("N", last="="))
    approved(debut("M", start="2025-03-05", level="province"))
    [sheet] = read_sheets(officer_client.get(FIRST_RATINGS, {"format": "xlsx"}).content)
    assert [row[3:] for row in sheet.rows[1:]] == [
        ["Not sent yet", "", "N", "Player N", "9", "4.5", "1500"]
    ]
    assert "Give a day between" in words(record(officer_client, FIRST_RATINGS, "2025-03-21"))
    assert "Sent on 19 Mar 2025" in words(record(officer_client, FIRST_RATINGS))

    correct(replacement(event.pk, debut("N", last="=", place="Another hall")))
    assert statuses(officer_client, FIRST_RATINGS) == ["sent"]
    correct(replacement(event.pk, debut("N", last="1")))
    assert statuses(officer_client, FIRST_RATINGS) == ["outdated"]
    stale = officer_client.get(FIRST_RATINGS)
    correct(Merge(keep="K", drop="N"))
    assert "This has changed" in words(send(officer_client, stale, sent_on="2025-03-20"))
    record(officer_client, FIRST_RATINGS)
    assert statuses(officer_client, FIRST_RATINGS) == ["sent"]

    correct(Withdraw(event.pk))
    assert "what was sent is withdrawn" in words(officer_client.get(FIRST_RATINGS))
    record(officer_client, FIRST_RATINGS)
    assert statuses(officer_client, FIRST_RATINGS) == ["sent"]


def test_a_draughts_event_is_due_if_it_has_an_fmjd_rated_player(officer_client):
    register("X", fmjd_100=2200)
    open_with(DRAUGHTS, "2025-01-01", A=2100, B=2100, X=2200)
    approved(report_of(DRAUGHTS, "2025-03-01", "A-B:1"))
    event = approved(report_of(DRAUGHTS, "2025-03-05", "A-X:1"))
    assert statuses(officer_client, FMJD) == ["unsent"]
    page = record(officer_client, FMJD)
    assert statuses(officer_client, FMJD) == ["sent"]
    assert statuses(officer_client, f"{FMJD}?status=unsent") == []

    send(officer_client, page, take_back=page.context["rows"][0].due.last.pk)
    assert statuses(officer_client, FMJD) == ["unsent"]
    record(officer_client, FMJD)
    correct(FixFacts("X", tournaments=(event.pk,), outside=2250))
    assert statuses(officer_client, FMJD) == ["outdated"]
    record(officer_client, FMJD)
    correct(replacement(event.pk, report_of(DRAUGHTS, "2025-03-05", "A-X:0")))
    assert statuses(officer_client, FMJD) == ["outdated"]


def test_only_an_officer_who_may_approve_the_event_records_its_sending(
    officer_client, county_officer_client, other_province_officer_client
):
    register("X", fmjd_100=2200)
    open_with(DRAUGHTS, "2025-01-01", A=2100, X=2200)
    approved(report_of(DRAUGHTS, "2025-03-05", "A-X:1", authority="广东/深圳/南山", level="county"))
    typed = hidden(officer_client.get(FMJD)) | {"sent_on": "2025-03-19"}
    assert statuses(other_province_officer_client, FMJD) == []
    for client in (county_officer_client, other_province_officer_client):
        assert client.post(FMJD, typed).status_code == 403
    assert statuses(county_officer_client, FMJD) == ["unsent"]
