"""The ASGI application. It does all the waiting, and lends Django a thread only to work."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

from django.core.handlers.wsgi import WSGIHandler

from common.http.waiting import REPEAT_KEY
from operations.front.lanes import READING_METHODS, THREADS, choose_lane
from operations.front.replies import MOST_BYTES_IN_MEMORY, Send, WholeReply, make_reply, send_reply
from operations.front.requests import Message, Receive, receive_body, wsgi_environ

LONGEST_WAIT_SECONDS = 240  # Less than the documented proxy's timeout.
SECONDS_BETWEEN_REPEATS = 3
SECONDS_BETWEEN_LOOKS = 0.1


class Front:
    """Serves Django's WSGI handler. Its ASGI one starts a thread and a connection a request."""

    def __init__(self, django: WSGIHandler) -> None:
        self.django = django
        self.threads = {
            lane: ThreadPoolExecutor(count, lane.name) for lane, count in THREADS.items()
        }

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = wsgi_environ(scope)
        threads = self.threads[choose_lane(scope["method"], scope["path"])]
        if scope["method"] in READING_METHODS:
            reply = await self._read(threads, environ, receive)
        else:
            reply = await self._change(threads, environ, receive)
        await send_reply(send, reply)

    async def _read(
        self, threads: ThreadPoolExecutor, environ: dict[str, Any], receive: Receive
    ) -> WholeReply:
        """Runs a GET or a HEAD, and repeats it while its view says `NotReady`."""
        environ["wsgi.input"] = BytesIO()
        reply = await self._run(threads, environ)
        if not reply.awaited_file:
            return reply
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        leaving = asyncio.create_task(_wait_for_leaving(receive))
        while reply.awaited_file and time.monotonic() < deadline:
            await _wait_for_file(reply.awaited_file)
            if leaving.done():
                break
            reply = await self._run(threads, environ | {REPEAT_KEY: reply.awaited_file})
        leaving.cancel()
        return reply

    async def _change(
        self, threads: ThreadPoolExecutor, environ: dict[str, Any], receive: Receive
    ) -> WholeReply:
        """Runs any other request, once all of its body has come."""
        with SpooledTemporaryFile(MOST_BYTES_IN_MEMORY) as body:
            try:
                length = await receive_body(receive, int(environ.get("CONTENT_LENGTH", 0)), body)
            except (ConnectionError, TimeoutError):
                return WholeReply(status=408, headers=[], body=b"", awaited_file=None)
            body.seek(0)
            environ["CONTENT_LENGTH"] = str(length)
            environ["wsgi.input"] = body
            return await self._run(threads, environ)

    def _run(
        self, threads: ThreadPoolExecutor, environ: dict[str, Any]
    ) -> asyncio.Future[WholeReply]:
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(threads, make_reply, self.django, dict(environ))


async def _wait_for_file(path: Path) -> None:
    """Returns when the file exists, or after a while, since making it may have failed."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_BETWEEN_REPEATS):
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            while not path.exists():
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


async def _wait_for_leaving(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
