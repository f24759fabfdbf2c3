"""The season's people at a running server, over real HTTP."""

import json
import re
import urllib.error
import urllib.request
from html import unescape
from urllib.parse import urlencode

from accounts.tokens import create_token
from tests.conftest import client_of
from tests.processes import fetch, wait_until
from tests.trust.season import actor, file_of

CSRF = "x" * 32
PUBLIC_PAGES = [
    "/",
    "/healthz",
    "/lists/chess-amateur/",
    "/lists/chess-amateur/latest.csv",
    "/players/?q=player",
    "/players/A/",
    "/tournaments/",
    "/tournaments/1/",
    "/calculator/",
    "/api/v1/lists/chess-amateur/2025-06-01",
    "/api/v1/players/A",
]


def log_in():
    """In a fork: the officer's session and the arbiter's token."""
    return client_of(actor("officer").user).cookies["sessionid"].value, create_token(
        actor("arbiter"), "program"
    )


class Users:
    def __init__(self, address, session, token):
        self.address = address
        self.token = token
        self.officer = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def failing_pages(self):
        statuses = {page: fetch(self.address + page)[0] for page in PUBLIC_PAGES}
        return {page: status for page, status in statuses.items() if status != 200}

    def submit(self, report):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        status, _url, text = self._post("/api/v1/reports", file_of(report), headers)
        return status, json.loads(text)

    def approve(self, event):
        url, text = self.fill_in(
            f"/desk/officer/events/{event}/", {"approve": "", "reason-waive": "archive"}
        )
        assert url == "/desk/officer/", re.sub(r"(<[^>]*>|\s)+", " ", text)

    def withdraw(self, event):
        """Previews it, confirms it and waits for it to be applied."""
        job, _text = self.fill_in(
            f"/desk/officer/corrections/events/{event}/withdraw/",
            {"preview": "", "reason": "wrong"},
        )
        wait_until(lambda: "seen" in self._hidden_fields(job))
        self.fill_in(job, {})
        wait_until(lambda: "Withdrew" in self.read(f"/desk/audit/?q=tournament:{event}"))

    def read(self, page):
        status, text = fetch(self.address + page, **self.officer)
        assert status == 200, text
        return text

    def _hidden_fields(self, page):
        found = re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', self.read(page))
        return {name: unescape(value) for name, value in found if name != "csrfmiddlewaretoken"}

    def fill_in(self, page, fields):
        status, url, text = self._post(
            page, urlencode(self._hidden_fields(page) | fields).encode(), self.officer
        )
        assert status == 200, text
        return url.removeprefix(self.address), text

    def _post(self, page, data, headers):
        try:
            reply = urllib.request.urlopen(
                urllib.request.Request(self.address + page, data, headers), timeout=120
            )
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.url, reply.read().decode()
