import errno
import gzip
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import OperationalError
from django.http import Http404, HttpResponse
from django.test import Client, RequestFactory
from django.urls import path

from common.findings import Refusal, text
from common.http.rate_limits import client_address, rate_limited, request_counts, seconds_to_wait
from ratings_office import urls
from ratings_office.urls import handler400, handler403, handler404, handler500  # noqa: F401

FAILURES = {
    400: (SuspiciousOperation(), "无法处理该请求"),
    403: (PermissionDenied(), "无权操作"),
    404: (Http404(), "找不到页面"),
    409: (Refusal(text("The two passwords differ.")), "两次输入的密码不一致"),
    500: (RuntimeError("a secret"), "系统出错了"),
    503: (OperationalError("a secret"), "系统暂时无法使用"),
    507: (OSError(errno.ENOSPC, "a secret"), "磁盘已满"),
}


def fail(request, status):
    raise FAILURES[status][0]


urlpatterns = [
    path("fail/<int:status>/", fail),
    path(
        "limited/",
        rate_limited("form", 2, per_seconds=3600, methods=["POST"])(lambda request: HttpResponse()),
    ),
    *urls.urlpatterns,
]
pytestmark = pytest.mark.urls(__name__)


@pytest.mark.parametrize("status", FAILURES)
def test_each_failure_has_a_translated_page_that_needs_no_database(status):
    page = Client(raise_request_exception=False).get(
        f"/fail/{status}/", headers={"accept-language": "zh-hans"}
    )
    assert page.status_code == status
    assert FAILURES[status][1] in page.text
    assert "a secret" not in page.text
    assert page["Content-Security-Policy"].startswith("default-src 'self'")
    assert "unsafe" not in page["Content-Security-Policy"]


def test_a_static_file_is_compressed_and_not_sent_twice(client, db, settings):
    reply = client.get("/static/css/base.css", headers={"accept-encoding": "gzip"})
    assert (
        gzip.decompress(reply.getvalue()) == (settings.ASSETS / "static/css/base.css").read_bytes()
    )
    assert (
        client.get(
            "/static/css/base.css", headers={"if-modified-since": reply["Last-Modified"]}
        ).status_code
        == 304
    )


def test_an_unknown_host_is_told_of_the_setting(client):
    assert (
        "RATINGS_OFFICE_URL" in client.get("/limited/", headers={"host": "other.example.org"}).text
    )


def test_a_form_without_its_csrf_token_is_explained():
    assert "The form has expired" in Client(enforce_csrf_checks=True).post("/limited/").text


def test_a_request_past_the_size_limit_is_refused_unread(client, settings):
    assert (
        client.post("/limited/", CONTENT_LENGTH=str(settings.MAX_REQUEST_BYTES)).status_code == 200
    )
    assert (
        client.post("/limited/", CONTENT_LENGTH=str(settings.MAX_REQUEST_BYTES + 1)).status_code
        == 413
    )


@pytest.mark.parametrize("address", ["/limited/?q=a%00", "/players/a%00/"])
def test_a_nul_character_never_reaches_the_database(client, address):
    assert client.get(address).status_code == 400


def test_a_rate_limit_is_per_client_and_method_and_passes(client, set_today):
    set_today("2025-03-01", hour=9)
    replies = [client.post("/limited/") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert 0 < int(replies[-1]["Retry-After"]) <= 3600
    assert client.get("/limited/").status_code == 200
    assert client.post("/limited/", REMOTE_ADDR="192.0.2.1").status_code == 200
    set_today("2025-03-01", hour=10)
    assert client.post("/limited/").status_code == 200


def test_old_counts_are_forgotten(client, set_today):
    for hour in (9, 11, 13):
        set_today("2025-03-01", hour=hour)
        client.post("/limited/")
    assert len(request_counts()) == 1


def test_a_request_that_cannot_be_counted_goes_ahead(client, settings, tmp_path, caplog):
    settings.HOME = tmp_path
    (tmp_path / "request-counts").touch()  # A file, where the folder should be.
    assert [client.post("/limited/").status_code for _ in range(3)] == [200, 200, 200]
    assert "could not be counted" in caplog.text


def requests_let_through(tries):
    return sum(
        not seconds_to_wait(RequestFactory().get("/"), "api", 150, 10**9) for _ in range(tries)
    )


def test_a_rate_limit_holds_across_processes():
    with ProcessPoolExecutor(4, get_context("fork")) as pool:
        assert sum(pool.map(requests_let_through, [100] * 4)) == 150


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.9, 192.0.2.1", "192.0.2.9"),
        (1, "2001:db8::1:2", "2001:db8::"),
        (2, "nonsense", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed_about_the_client(
    rf, settings, proxies, forwarded, address
):
    settings.TRUSTED_PROXIES = proxies
    assert client_address(rf.get("/", headers={"x-forwarded-for": forwarded})) == address


def test_healthz_says_whether_the_office_can_serve(client, db, monkeypatch):
    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr("common.db.migration_state.applied_migrations", set)
    assert client.get("/healthz").status_code == 503
