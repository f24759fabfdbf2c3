"""Double clicks at a real server, each click reaching a different process."""

import http.client
import re
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pytest
from django.utils import timezone

from accounts.models import ApiToken, AuditEntry, Invitation, User
from common.spreadsheets.reading import read_sheets
from desks.officer.stamps import stamp_of
from players.importing import staging
from players.models import Player
from publication.models import Query
from tests.trust.forks import call
from tests.trust.routes import COLUMNS, FACTS, PASSWORD, PLAN
from tests.trust.season import actor, all_play_all, drafted, event, set_live_from
from tests.trust.users import log_in
from tournaments.models import Section

pytestmark = pytest.mark.services
IMPORTED = 3000


class Page(NamedTuple):
    status: int
    location: str | None
    text: str
    cookies: dict


class Browser:
    def __init__(self, servers, gap, **cookies):
        self.servers = servers
        self.gap = gap
        self.cookies = cookies

    def open(self, address):
        page = self._ask(self.servers[0], address)
        self.cookies |= page.cookies
        if 'id="job-step"' in page.text:  # A progress page reloads itself.
            time.sleep(0.2)
            return self.open(address)
        return self.open(page.location) if page.location else page

    def double_click(self, address, answers, action=None):
        """Returns the page that the second click leads to. A browser drops the first's reply."""
        hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', self.open(address).text)
        body = urlencode({name: unescape(value) for name, value in hidden} | answers, doseq=True)
        with ThreadPoolExecutor() as clicks:
            first = clicks.submit(self._ask, self.servers[0], action or address, body)
            time.sleep(self.gap)
            second = self._ask(self.servers[1], action or address, body)
        assert second._replace(cookies={}) == first.result()._replace(cookies={})
        self.cookies |= second.cookies
        page = self.open(second.location) if second.location else second
        assert page.status == 200, page.text
        return page.text

    def _ask(self, server, address, body=None):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        connection = http.client.HTTPConnection(urlsplit(server).netloc, timeout=120)
        connection.request("POST" if body else "GET", address, body, headers)
        with connection.getresponse() as reply:
            jar = SimpleCookie()
            for line in reply.headers.get_all("Set-Cookie", []):
                jar.load(line)
            cookies = {name: cookie.coded_value for name, cookie in jar.items()}
            page = Page(reply.status, reply.getheader("Location"), reply.read().decode(), cookies)
        connection.close()
        return page


def prepare():
    set_live_from(None)
    rows = "".join(f"N{n},Newcomer {n},F\n" for n in range(IMPORTED))
    upload = staging.StagedUpload("new.csv", read_sheets(f"id,name,sex\n{rows}".encode()), [])
    draft = drafted(all_play_all("August", "2025-08-02", "A B G H"))
    return {
        "staged": staging.stage_upload(actor("officer"), upload),
        "draft": draft.section_id,
        "stamp": stamp_of(draft),
        "july": event("July").pk,
        "colleague": actor("colleague").user.pk,
    }


def counts():
    return {
        "announced": Section.objects.filter(name="Cup").count(),
        "queries": Query.objects.count(),
        "imported": Player.objects.filter(name__startswith="Newcomer").count(),
        "unused invitations": Invitation.objects.count(),
        "joined": User.objects.filter(username="new").count(),
        "tokens": ApiToken.objects.filter(label="twice").count(),
        "submitted": AuditEntry.objects.filter(
            action="submit", subject=f"tournament:{event('August').pk}"
        ).count(),
        "july": event("July").state,
    }


@pytest.mark.parametrize("gap", [0.15, 0.4])
def test_a_double_click_acts_once_and_shows_its_success(offices, season, gap):
    with offices.office(like=season) as office, office.serving() as one, office.serving() as other:
        scene = call(office, prepare)
        session, _token = call(office, log_in)
        officer = Browser([one, other], gap, sessionid=session)
        visitor = Browser([one, other], gap)

        today = timezone.localdate()
        plan = PLAN | {"authority": "广东", "start": today, "end": today}
        assert "Cup" in officer.double_click("/desk/arbiter/announce/?system=chess-amateur", plan)
        assert "Round 2" in visitor.double_click("/players/A/query/", {"message": "Round 2"})
        imported = officer.double_click(f"/desk/register/import/?file={scene['staged']}", COLUMNS)
        assert re.search(r'class="alert success[^>]*>[^<]*3,?000', imported)

        report = f"/desk/arbiter/events/{scene['draft']}/"
        facts = FACTS | {"name": "August", "start": "2025-08-02", "end": "2025-08-03"}
        facts |= {"authority": "广东", "submit": ""}
        assert "not yet submitted" in officer.double_click(report, facts, f"{report}facts/")
        assert "is submitted" in submit_with_its_breaches(officer, report, facts)
        approval = {"approve": "", "reason-waive": "archive"}
        approved = officer.double_click(f"/desk/officer/events/{scene['july']}/", approval)
        assert "Approved July" in approved

        grant = {"name": "N", "role": "arbiter", "authority": "广东", "systems": "chess-local"}
        invited = officer.double_click("/desk/people/invite/", grant)
        account = {"name": "N", "username": "new", "password": PASSWORD, "repeated": PASSWORD}
        joined = visitor.double_click(re.search(r"/desk/join/[^<]+", invited)[0], account)
        assert "Log out" in joined
        colleague = f"/desk/people/{scene['colleague']}/"
        reset = officer.double_click(colleague, {}, f"{colleague}reset/")
        link = re.search(r"/accounts/password/reset/key/[^<]+", reset)[0]
        assert 'name="password1"' in Browser([one], gap).open(link).text
        assert 'id="secret"' in officer.double_click("/desk/account/tokens/", {"label": "twice"})

        assert call(office, counts) == {
            "announced": 1,
            "queries": 1,
            "imported": IMPORTED,
            "unused invitations": 0,  # Joining uses up the only one.
            "joined": 1,
            "tokens": 1,
            "submitted": 1,
            "july": "approved",
        }


def submit_with_its_breaches(officer, report, facts):
    breaches = re.findall(r'name="breaches_seen" value="(.*?)"', officer.open(report).text)
    return officer.double_click(report, facts | {"breaches_seen": breaches}, f"{report}facts/")
