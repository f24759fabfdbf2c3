"""Everything that a visitor can reach is fetched, and searched for what must stay private."""

import html
import re
import zipfile
from io import BytesIO
from urllib.parse import unquote, urldefrag, urljoin

from accounts.actors import COMMAND_LINE
from common.http.rate_limits import request_counts
from players.register import set_consent
from publication.corrections.applying import apply_correction
from publication.corrections.requests import Annul, Suspend
from publication.transfers import start_transfer
from rating_engine import RULEBOOKS
from ratings.models import RatingList
from ratings.opening.loading import OpeningRow, open_system
from tests.conftest import authority_at
from tests.office import LOCAL, day, open_with, player
from tests.website.pages.federation import (
    CHILD,
    CLUB,
    PEOPLE,
    REASON,
    SCHOOL,
    TODAY,
    rated,
    register_people,
    sign,
)
from tournaments.models import Section

NOT_PAGES = ("/desk/", "/language/", "/static/", "/rules/")
NEVER_PUBLIC = [SCHOOL, CLUB, REASON, "2016-05-17", "17 May 2016", "2016年5月17日"]
WHILE_MASKED = ["芷菡", "欧阳", CHILD["fide_id"], CHILD["fmjd_id"]]


def starting_points():
    """The API and the searches, which no link leads to."""
    yield from ("/", "/api/v1/tournaments")
    for number in PEOPLE:
        yield from (
            f"/players/?q={number}",
            f"/api/v1/players?q={number}",
            f"/api/v1/players/{number}",
        )
    for pk in Section.objects.values_list("pk", flat=True):
        yield f"/api/v1/tournaments/{pk}"
    for system, dated in RatingList.objects.values_list("system", "date"):
        yield f"/api/v1/lists/{system}/{dated}"
    yield from (f"/lists/{system}/" for system in RULEBOOKS)


def contents(reply):
    body = reply.getvalue()
    if body.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(body)) as book:
            body = b"".join(
                book.read(name)
                for name in book.namelist()
                if name.startswith(("xl/work", "xl/shared"))
            )
    text = body.decode("gb18030" if "gb" in reply["Content-Type"].lower() else "utf-8")
    return re.sub(r"\\u(\w{4})", lambda escape: chr(int(escape[1], 16)), html.unescape(text))


def crawl(client, language="en"):
    pages, ahead = {}, set(starting_points())
    while ahead:
        address = ahead.pop()
        request_counts().clear()  # A crawl downloads more files than a visitor may in a minute.
        reply = client.get(address, headers={"accept-language": language}, follow=True)
        assert reply.status_code == 200, address
        pages[address] = contents(reply)
        links = {
            urldefrag(urljoin(address, link)).url.removeprefix("http://testserver")
            for link in re.findall(r'href="([^"]*)"', pages[address])
        }
        ahead |= {link for link in links - pages.keys() if not link.startswith(NOT_PAGES)}
    return {address: unquote(page) for address, page in pages.items()}


def showing(pages, secret):
    pattern = re.compile(
        rf"(?<![\da-f.]){secret}(?![\da-f])" if secret.isdigit() else re.escape(secret)
    )
    return sorted(address for address, page in pages.items() if pattern.search(page))


def test_a_masked_child_and_an_unsigned_rating_are_nowhere_until_consent_and_sign_off(
    client, events
):
    until_signed = ["1737", "1726"]
    pages = crawl(client, "zh-hans")
    secrets = NEVER_PUBLIC + WHILE_MASKED + until_signed
    assert [(secret, address) for secret in secrets for address in showing(pages, secret)] == []
    reached = " ".join(showing(pages, "欧**"))
    for kind in (
        "/players/K7/",
        f"/tournaments/{events.school}/",
        "/revisions/2/",
        ".csv",
        ".xlsx",
        "/api/v1/lists/",
    ):
        assert kind in reached

    set_consent(COMMAND_LINE, ["K7"], "yes", "a signed form")
    sign("2025-01-01", "浙江")
    sign("2026-01-01", "浙江")
    pages = crawl(client)
    assert [secret for secret in WHILE_MASKED + until_signed if not showing(pages, secret)] == []
    assert [secret for secret in NEVER_PUBLIC if showing(pages, secret)] == []


def test_no_reason_for_a_suspension_annulment_or_transfer_is_public(client, events):
    for request in (Suspend, Annul):
        apply_correction(COMMAND_LINE, request("B", day("2025-10-01"), day(TODAY)), REASON)
    start_transfer(COMMAND_LINE, "A2", authority_at("广东"), REASON)
    pages = crawl(client)
    assert showing(pages, "Ranks were corrected")
    assert showing(pages, "Some games were marked")
    assert [secret for secret in (REASON, "1737", "1726") if showing(pages, secret)] == []
    assert showing(pages, "uspen") == ["/entries/"]  # Its fixed help text, which names nobody.


def test_refusing_consent_reaches_pages_that_were_already_cached(client, events):
    assert showing(crawl(client), "李娜")
    set_consent(COMMAND_LINE, ["C"], "no", "a letter")
    assert showing(crawl(client), "李娜") == []


def test_nothing_about_players_or_events_changes_when_an_unsigned_rating_does(
    client, db, set_today
):
    """Were any figure on them worked out from that rating, it would move with it."""
    set_today(TODAY)
    register_people()
    open_with(LOCAL, "2026-01-01", A1=1550, A2=1737, B=1300, C=1350)
    sign("2026-01-01", "广东")
    rated(LOCAL, "2026-02-10", "A2-A1:= A1-B:1 B-C:1", level="city")

    def seen():
        return {
            address: page
            for address, page in crawl(client).items()
            if re.match(r"(/api/v1)?/(players|tournaments)|/$", address)
            and not re.search("/query/|/certif", address)
        }

    before = seen()
    ratings = {"A1": 1550, "A2": 1491, "B": 1300, "C": 1350}
    rows = [
        OpeningRow(player(number).pk, number == "C", rating) for number, rating in ratings.items()
    ]
    open_system(COMMAND_LINE, LOCAL, day("2026-01-01"), rows, replace=True)
    assert seen() == before
    sign("2026-01-01", "浙江")
    assert seen()["/players/A1/"] != before["/players/A1/"]
