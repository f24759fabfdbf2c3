"""Limits on how often one client may ask.

The counts are in a DiskCache in the home folder. Its counters are atomic across processes, need no
Redis, and do not wait for the office's database while a list is being issued.
"""

import ipaddress
import logging
import sqlite3
import time
from collections.abc import Callable, Collection
from functools import cache, wraps
from typing import Any

import diskcache
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from common.http.waiting import is_repeat

logger = logging.getLogger(__name__)

View = Callable[..., HttpResponseBase]


@cache
def request_counts() -> diskcache.Cache:
    """Opens the counts, once a process. One of Django's CACHES would reopen at each request."""
    return diskcache.Cache(settings.HOME / "request-counts", timeout=2, eviction_policy="none")


def client_address(request: HttpRequest) -> str:
    """Returns the client's IP address, trusting only what our own proxies say of it."""
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), peer]
    try:
        address = ipaddress.ip_address(hops[-1 - settings.TRUSTED_PROXIES].strip())
    except (IndexError, ValueError):
        return peer
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    if address.ipv4_mapped:
        return str(address.ipv4_mapped)
    # One subscriber has a whole /64.
    return str(ipaddress.ip_network((address, 64), strict=False).network_address)


def seconds_to_wait(request: HttpRequest, name: str, limit: int, per_seconds: int) -> int:
    """Counts the request against the limit called `name`. Returns 0 if it may go ahead."""
    if is_repeat(request):
        return 0
    window, elapsed = divmod(int(time.time()), per_seconds)
    key = f"{name} {client_address(request)} {window}"
    try:
        count = request_counts().incr(key)
        if count == 1:
            request_counts().touch(key, expire=per_seconds)
    except (OSError, sqlite3.Error, diskcache.Timeout) as cause:
        # A full disk must not take the public pages down.
        logger.warning("A request could not be counted: %r", cause)
        return 0
    return per_seconds - elapsed if count > limit else 0


def rate_limited(
    name: str,
    limit: int,
    per_seconds: int,
    methods: Collection[str] = (),
    per_account: bool = False,
) -> Callable[[View], View]:
    """Makes a page answer 429 past the limit.

    With `methods`, only those are limited. With `per_account`, each user has a count of their own.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not methods or request.method in methods:
                counter = f"{name} {request.user.pk}" if per_account else name
                seconds = seconds_to_wait(request, counter, limit, per_seconds)
                if seconds:
                    response = render(request, "429.html", status=429)
                    response["Retry-After"] = seconds
                    return response
            return view(request, *args, **kwargs)

        return limited

    return decorate
