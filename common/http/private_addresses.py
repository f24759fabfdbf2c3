"""Keeps the secret in a private address out of caches, search engines, referrers and the log."""

import logging
import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

PRIVATE_PREFIX = "/family/"
PRIVATE_HEADERS = {
    "Cache-Control": "private, no-store",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
}
# Also as another address's `next`.
_PRIVATE_ADDRESS = re.compile(r"(?:/|%2F)family(?:/|%2F)\S+", re.IGNORECASE)
# A secret in an address that was mistyped, as from a card. It is 32 characters of base 32.
_STRAY_SECRET = re.compile(r"[a-z2-7]{24,}|[A-Z2-7]{24,}")


class PrivateAddressMiddleware:
    """Marks every reply under the prefix, a redirect or an error page included."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.path.startswith(PRIVATE_PREFIX):
            for name, value in PRIVATE_HEADERS.items():
                response[name] = value
        return response


class PrivateAddressFormatter(logging.Formatter):
    """Cuts private addresses out of a line of the log, and out of its traceback."""

    def format(self, record: logging.LogRecord) -> str:
        line = _PRIVATE_ADDRESS.sub(f"{PRIVATE_PREFIX}…", super().format(record))
        return _STRAY_SECRET.sub("…", line)
