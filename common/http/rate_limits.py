"""Limits on how often one client may ask.

A count is the length of a file that grows by a byte a request. Appending is atomic across processes, needs no Redis,
and does not wait for the database while a list is being issued.
"""

import hashlib
import ipaddress
import logging
import time
from collections.abc import Callable, Collection
from functools import wraps
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

logger = logging.getLogger(__name__)

View = Callable[..., HttpResponseBase]


def counts_folder() -> Path:
    return settings.HOME / "request-counts"


def client_address(request: HttpRequest) -> str:
    """Only the entries of X-Forwarded-For that our own proxies added can be believed."""
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), peer]
    try:
        address = ipaddress.ip_address(hops[-1 - settings.TRUSTED_PROXIES].strip())
    except (IndexError, ValueError):
        return peer
    if isinstance(address, ipaddress.IPv6Address):  # One subscriber has a whole /64.
        return str(
            address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False).network_address
        )
    return str(address)


def seconds_to_wait(request: HttpRequest, name: str, limit: int, per_seconds: int) -> int:
    """Counts the request against `name`. 0 means go ahead."""
    window, elapsed = divmod(int(time.time()), per_seconds)
    counter = (
        counts_folder()
        / hashlib.sha256(f"{name} {client_address(request)} {window}".encode()).hexdigest()
    )
    try:
        counter.parent.mkdir(exist_ok=True)
        with counter.open("ab", buffering=0) as file:
            file.write(b".")
            return per_seconds - elapsed if file.tell() > limit else 0
    except OSError as cause:  # A full disk must not take the public pages down.
        logger.warning("A request could not be counted: %s", cause)
        return 0


def rate_limited(
    name: str, limit: int, per_seconds: int, methods: Collection[str] = ()
) -> Callable[[View], View]:
    """With `methods`, other requests are neither counted nor refused."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if (not methods or request.method in methods) and (
                seconds := seconds_to_wait(request, name, limit, per_seconds)
            ):
                response = render(request, "429.html", status=429)
                response["Retry-After"] = seconds
                return response
            return view(request, *args, **kwargs)

        return limited

    return decorate
