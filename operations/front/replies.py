"""Has Django make a whole reply, and sends it at the client's pace."""

import io
import os
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from django.core.handlers.wsgi import WSGIHandler

from common.http.waiting import NotReady
from operations.front.requests import Message

Send = Callable[[Message], Awaitable[None]]

MOST_BYTES_IN_MEMORY = 1024 * 1024
CHUNK_BYTES = 128 * 1024


class WholeReply(NamedTuple):
    """A reply that needs neither Django nor the database any more."""

    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes | IO[bytes]
    awaited_file: Path | None


def make_reply(django: WSGIHandler, environ: dict[str, Any]) -> WholeReply:
    """Runs the request to its end, in the calling thread."""
    headers = []

    def start_response(status: str, pairs: list[tuple[str, str]], exc_info: Any = None) -> Any:
        for name, value in pairs:
            headers.append((name.encode("latin-1"), value.strip().encode("latin-1")))

    with closing(django(environ, start_response)) as response:
        body = _take_body(response) if environ["REQUEST_METHOD"] != "HEAD" else b""
    awaited_file = response.awaited_file if isinstance(response, NotReady) else None
    return WholeReply(response.status_code, headers, body, awaited_file)


def _take_body(response: Any) -> bytes | IO[bytes]:
    """Returns the content, or a file that outlasts the response."""
    if not response.streaming:
        return response.content
    stored = getattr(response, "file_to_stream", None)
    if isinstance(stored, io.BufferedReader):
        duplicate = os.fdopen(os.dup(stored.fileno()), "rb", buffering=0)
        duplicate.seek(stored.tell())
        return duplicate
    # A stream reads from this thread's connection, so it cannot be left for later.
    spool = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)  # noqa: SIM115 - `send_reply` closes it
    for chunk in response:
        spool.write(chunk)
    spool.seek(0)
    return spool


async def send_reply(send: Send, reply: WholeReply) -> None:
    """Sends the reply, and closes its file."""
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    if isinstance(reply.body, bytes):
        await send({"type": "http.response.body", "body": reply.body})
        return
    with reply.body as file:
        for chunk in iter(lambda: file.read(CHUNK_BYTES), b""):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
    await send({"type": "http.response.body"})
