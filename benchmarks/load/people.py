"""One person's browser, and a tally of what people waited for."""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import Awaitable
from itertools import count
from math import ceil, inf

import aiohttp
import lxml.html

PHONE_BYTES_A_SECOND = 32 * 1024

_person_numbers = count()


class WrongReply(Exception):
    """The server answered, but not with what was asked for."""


class Tally:
    """How long requests took. One that fails is an error, and never counts as served."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.served = 0
        self.unfinished = 0
        self.errors: Counter[str] = Counter()

    async def time(self, request: Awaitable[object]) -> None:
        start = time.perf_counter()
        try:
            await request
        except (WrongReply, aiohttp.ClientError) as cause:
            self.errors[str(cause)] += 1
            return
        except asyncio.CancelledError:
            # Its wait so far counts, or a server that stalls would have no slow requests.
            self.unfinished += 1
            self.seconds.append(time.perf_counter() - start)
            raise
        self.served += 1
        self.seconds.append(time.perf_counter() - start)

    def percentile(self, share: float) -> float:
        if not self.seconds:
            return inf
        return sorted(self.seconds)[ceil(len(self.seconds) * share) - 1]


class Person:
    """A browser with its own connection, cookies and loopback address."""

    def __init__(self, port: int, *, is_slow: bool = False) -> None:
        high, low = divmod(next(_person_numbers), 250)
        connector = aiohttp.TCPConnector(
            local_addr=(f"127.1.{high}.{low + 1}", 0),
            socket_factory=_narrow_socket if is_slow else None,
        )
        self.session = aiohttp.ClientSession(
            f"http://127.0.0.1:{port}",
            connector=connector,
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # Or it ignores an IP address's cookies.
            timeout=aiohttp.ClientTimeout(total=None),
            auto_decompress=False,
            headers={"Accept-Encoding": "gzip"},
        )

    async def open(self, address: str) -> None:
        async with self.session.get(address) as reply:
            _require_status(reply, 200)
            await reply.read()

    async def download(self, address: str, *, slowly: bool = False) -> None:
        async with self.session.get(address) as reply:
            _require_status(reply, 200)
            if "attachment" not in reply.headers.get("Content-Disposition", ""):
                raise WrongReply("a page in place of a file")
            async for chunk in reply.content.iter_chunked(PHONE_BYTES_A_SECOND):
                if slowly:
                    await asyncio.sleep(len(chunk) / PHONE_BYTES_A_SECOND)

    async def send_form(self, address: str, answers: dict[str, str | bytes]) -> None:
        """Opens the page, and sends its form that has these fields. Bytes are sent as a file."""
        async with self.session.get(address, headers={"Accept-Encoding": "identity"}) as reply:
            _require_status(reply, 200)
            page = lxml.html.fromstring(await reply.text())
        forms = [form for form in page.forms if answers.keys() <= set(form.inputs.keys())]
        if not forms:
            raise WrongReply(f"no form with {', '.join(answers)}")
        data = aiohttp.FormData()
        for name, value in (dict(forms[0].form_values()) | answers).items():
            data.add_field(name, value, filename="report.json" if type(value) is bytes else None)
        async with self.session.post(address, data=data, allow_redirects=False) as reply:
            _require_status(reply, 302)

    async def log_in(self, name: str, password: str) -> None:
        await self.send_form("/accounts/login/", {"login": name, "password": password})


def _require_status(reply: aiohttp.ClientResponse, status: int) -> None:
    if reply.status != status:
        raise WrongReply(f"{reply.status} to {reply.method} /{reply.url.parts[1]}/")


def _narrow_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """Returns a socket with a phone's buffer. Loopback's would swallow most of a file."""
    family, kind, protocol, _name, _place = address
    narrow = socket.socket(family, kind, protocol)
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, PHONE_BYTES_A_SECOND)
    return narrow
