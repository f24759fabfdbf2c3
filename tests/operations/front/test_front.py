"""No client holds a thread: each test keeps 24 of them waiting, and asks for a page meanwhile."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from hashlib import sha256
from http.client import HTTPConnection

import psycopg
import pytest

from operations.front.lanes import THREADS, Lane
from tests.operations.front.views import LARGE
from tests.processes import POSTGRESQL, Office, fetch, free_port, wait_until

CLIENTS = 24


class Site:
    def __init__(self, home, port, until_done):
        self.home = home
        self.port = port
        self.until_done = until_done

    def connect(self):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        return self.until_done.enter_context(closing(connection))

    def ask(self, method, path, **more):
        connection = self.connect()
        connection.request(method, path, **more)
        return connection

    def serves_pages(self):
        return fetch(f"http://127.0.0.1:{self.port}/healthz") == (200, "ok")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("front")
    (home / "stored").write_bytes(LARGE)
    office = Office(home, DJANGO_SETTINGS_MODULE="tests.operations.front.settings")
    port = free_port()
    site = Site(home, port, None)
    with office.running("-m", "tests.operations.front.views", port):
        wait_until(site.serves_pages)
        yield site


@pytest.fixture
def site(server):
    for name in ("waiting", "unlocked", "received"):
        (server.home / name).unlink(missing_ok=True)
    with ExitStack() as server.until_done:
        yield server


@pytest.mark.parametrize("path", ["/stored", "/streamed", "/page"])
def test_slow_readers_hold_no_thread_and_get_every_byte(site, path):
    replies = [site.ask("GET", path).getresponse() for _ in range(CLIENTS)]
    assert site.serves_pages()
    assert replies[0].read() == LARGE
    assert replies[-1].read() == LARGE


def test_slow_uploaders_hold_no_thread_and_half_a_body_reaches_no_view(site):
    headers = {"Content-Length": "4"}
    uploads = [site.ask("POST", "/echo", body=b"ab", headers=headers) for _ in range(CLIENTS)]
    chunked = site.ask(
        "POST", "/echo", body=b"2\r\nab\r\n", headers={"Transfer-Encoding": "chunked"}
    )
    assert site.serves_pages()
    for upload in [chunked, *uploads[1:]]:
        upload.close()
    assert site.serves_pages()
    uploads[0].send(b"cd")
    assert uploads[0].getresponse().status == 200
    assert (site.home / "received").read_text().split() == [sha256(b"abcd").hexdigest()]


@pytest.mark.parametrize(
    "request_line", ["POST /locked", "POST /accounts/login/", "GET /desk/locked", "GET /locked.csv"]
)
def test_requests_that_wait_in_their_view_hold_up_no_public_page(site, request_line):
    waiting = [site.ask(*request_line.split()) for _ in range(CLIENTS)]
    wait_until((site.home / "waiting").exists)
    assert site.serves_pages()
    (site.home / "unlocked").touch()
    assert {client.getresponse().read() for client in waiting} == {b"unlocked"}


def test_clients_wait_for_a_file_without_a_thread_and_are_counted_once(site):
    waiting = [site.ask("GET", f"/made.csv?by={number}") for number in range(CLIENTS)]
    wait_until(lambda: len(list(site.home.glob("asked-*"))) == CLIENTS)
    (site.home / "unfinished").write_bytes(b"the list")
    (site.home / "unfinished").replace(site.home / "made")
    assert {client.getresponse().read() for client in waiting} == {b"the list"}


def test_a_stream_that_fails_is_an_error_and_not_a_short_file(site):
    assert site.ask("GET", "/broken").getresponse().status == 500


def test_a_request_arrives_whole_and_cannot_forge_the_proxys_header(site):
    headers = {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "192.0.2.2"}
    upload = site.ask("POST", "/echo/%E5%BC%A0", body=iter([LARGE, b"end"]), headers=headers)
    digest = sha256(LARGE + b"end").hexdigest()
    assert upload.getresponse().read().decode() == f"/echo/张 192.0.2.1 {digest}"


def test_a_head_request_gets_the_length_and_no_body(site):
    reply = site.ask("HEAD", "/stored").getresponse()
    assert reply.headers["Content-Length"] == str(len(LARGE))
    assert reply.read() == b""


@pytest.mark.services
@pytest.mark.skipif(not POSTGRESQL, reason="DATABASE_URL is not PostgreSQL's")
def test_bursts_use_the_same_few_connections(new_office):
    office = new_office()
    # Those of the timers are left out by their last query.
    backends = """
        SELECT pid FROM pg_stat_activity WHERE datname = current_database()
        AND pid <> pg_backend_pid() AND query LIKE '%players_edition%'
    """
    seen = set()
    with (
        office.serving() as address,
        psycopg.connect(office.environment["DATABASE_URL"], autocommit=True) as database,
    ):
        assert fetch(f"{address}/rules/")[0] == 200
        for _burst in range(3):
            with ThreadPoolExecutor(40) as clients:
                replies = clients.map(fetch, [f"{address}/rules/"] * 120)
            assert {status for status, _page in replies} == {200}
            seen.update(database.execute(backends))
    assert 1 <= len(seen) <= THREADS[Lane.PUBLIC]


def test_an_unusable_host_is_refused_by_name(new_office):
    assert "--host a..b is not" in new_office().refusal("serve", "--host", "a..b")
