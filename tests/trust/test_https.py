"""An office behind nginx with HTTPS, set up as the manual says."""

import re
from html import unescape
from urllib.parse import quote

import pytest
import requests

from accounts.models import User
from tests.conftest import PASSWORD
from tests.office import AMATEUR
from tests.servers import started
from tests.trust.forks import call
from tests.trust.nginx import Nginx
from tests.trust.season import RATINGS, all_play_all, file_of, set_live_from

pytestmark = [
    pytest.mark.services,
    pytest.mark.parametrize("offices", ["postgresql"], indirect=True),
]


class Browser(requests.Session):
    """It trusts only the proxy's own certificate."""

    def __init__(self, proxy):
        super().__init__()
        self.address = proxy.address
        self.verify = str(proxy.certificate)
        self.trust_env = False

    def open(self, page):
        reply = self.get(self.address + page, timeout=60)
        assert reply.status_code == 200, reply.text
        return reply

    def fill_in(self, page, fields, files=None):
        found = re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', self.open(page).text)
        hidden = {name: unescape(value) for name, value in found if name != "next"}
        headers = {"Origin": self.address}
        return self.post(
            self.address + page, hidden | fields, files=files, headers=headers, timeout=60
        )


def test_an_arbiter_logs_in_uploads_and_downloads_through_nginx(offices, season, tmp_path):
    proxy = Nginx(tmp_path)
    with offices.office(like=season, RATINGS_OFFICE_URL=proxy.address) as office:
        call(office, set_live_from, None)
        call(office, set_password, "arbiter")
        with office.serving() as address:
            proxy.office_address = address
            with started(proxy), Browser(proxy) as browser:
                check_plain_http_is_redirected(browser, proxy)
                check_a_client_cannot_choose_its_address(proxy, office)
                check_logging_in(browser)
                check_a_large_upload_comes_back_whole(browser)
                check_downloads_are_compressed(browser)
                check_a_familys_address_is_not_logged(browser, proxy)
    assert "Traceback" not in office.log.read_text("utf-8")
    assert "a-secret" not in office.log.read_text("utf-8")


def set_password(username):
    """In a fork, so that the hash is of the kind that a real office reads."""
    user = User.objects.get(username=username)
    user.set_password(PASSWORD)
    user.save()


def check_plain_http_is_redirected(browser, proxy):
    host = f"127.0.0.1:{proxy.plain_port}"
    claim = {"X-Forwarded-Proto": "https"}
    reply = browser.get(f"http://{host}/players/", headers=claim, allow_redirects=False)
    assert (reply.status_code, reply.headers["Location"]) == (301, f"https://{host}/players/")


def check_a_client_cannot_choose_its_address(proxy, office):
    with Browser(proxy) as browser:
        browser.headers["X-Forwarded-For"] = "203.0.113.9"
        browser.fill_in("/accounts/login/", {"login": "arbiter", "password": "wrong"})
    assert "Failed log-in from 127.0.0.1" in office.log.read_text("utf-8")


def check_logging_in(browser):
    desk = browser.fill_in("/accounts/login/", {"login": "arbiter", "password": PASSWORD})
    assert desk.status_code == 200 and desk.url.startswith(f"{browser.address}/desk/")
    assert "max-age=31536000" in desk.headers["Strict-Transport-Security"]
    assert {"sessionid", "csrftoken"} <= {each.name for each in browser.cookies if each.secure}


def check_a_large_upload_comes_back_whole(browser):
    padding = b" " * 2**21  # Left to itself, nginx refuses more than 1 MB.
    report = file_of(all_play_all("金秋杯", "2025-08-02", "A B G H")) + padding
    files = {"file": ("成绩.json", report)}
    draft = browser.fill_in("/desk/arbiter/upload/", {"system": AMATEUR}, files)
    assert draft.status_code == 200 and "金秋杯" in draft.text
    original = browser.open(re.search(r'href="([^"]*/originals/[^"]*)"', draft.text)[1])
    assert original.content == report
    assert quote("成绩.json") in original.headers["Content-Disposition"]


def check_downloads_are_compressed(browser):
    rating_list = browser.open(f"/lists/{AMATEUR}/latest.csv")
    assert "rating" in rating_list.text.splitlines()[0]
    assert len(rating_list.text.splitlines()) == 1 + len(RATINGS)
    others = ["/", "/static/css/base.css", f"/api/v1/lists/{AMATEUR}/latest"]
    for reply in [rating_list, *map(browser.open, others)]:
        assert reply.headers.get("Content-Encoding") == "gzip", reply.url


def check_a_familys_address_is_not_logged(browser, proxy):
    for path in ("/family/a-secret/", "/language/en/?next=/family/a-secret/"):
        assert "/families/link/" in browser.get(proxy.address + path).text
    log = (proxy.folder / "access.log").read_text()
    assert "/accounts/login/" in log
    assert "a-secret" not in log
