"""Receives a whole request, and puts it as WSGI does."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import IO, Any

from django.conf import settings

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

LONGEST_SILENCE_SECONDS = 120


def wsgi_environ(scope: Message) -> dict[str, Any]:
    """Returns the request's address and headers. It has no body yet."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" in name:
            continue  # X_Forwarded_For would pass for the proxy's X-Forwarded-For.
        key = name.decode("latin-1").upper().replace("-", "_")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        words = value.decode("latin-1")
        if key in environ:
            separator = "; " if key == "HTTP_COOKIE" else ","
            words = environ[key] + separator + words
        environ[key] = words
    return environ


async def receive_body(receive: Receive, declared_length: int, body: IO[bytes]) -> int:
    """Writes the request's body to `body`, and returns its length.

    It stops at a length over the limit, which Django then refuses. It raises `ConnectionError` if
    the client leaves, and `TimeoutError` if the client falls silent.
    """
    if declared_length > settings.MAX_REQUEST_BYTES:
        return declared_length
    while body.tell() <= settings.MAX_REQUEST_BYTES:
        async with asyncio.timeout(LONGEST_SILENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    if body.tell() < declared_length:
        raise ConnectionError
    return body.tell()
