"""The cache of public pages, which cannot outlive consent.

Nothing is ever invalidated. Every key and ETag holds the edition and the Beijing date (a birthday unmasks a name), so
a change makes all older copies unreachable, in every process at once.
"""

import gzip
import hashlib
import zlib
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.http.response import HttpResponseBase
from django.utils.translation import get_language

from players.edition import public_stamp

View = Callable[..., HttpResponseBase]


class Copy(NamedTuple):
    zipped: bytes
    headers: dict[str, str]


def public_page(view: View) -> View:
    """For a view whose reply to GET is the same for every visitor. Only a 200 that sets no cookie is kept."""

    @wraps(view)
    def cached_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            return view(request, *args, **kwargs)
        stamp = f"{public_stamp()}-{get_language()}"
        key = _key_of(request, stamp)
        if (copy := caches["pages"].get(key)) is None:
            response = view(request, *args, **kwargs)
            if not (isinstance(response, HttpResponse) and _is_shareable(request, response)):
                response.setdefault("Cache-Control", "no-cache")
                return response
            copy = _copy_of(response, stamp)
            caches["pages"].set(key, copy)
        return _reply_with(copy, request)

    return cached_view


def is_held_by(request: HttpRequest, etag: str) -> bool:
    return etag in request.META.get("HTTP_IF_NONE_MATCH", "")


def _key_of(request: HttpRequest, stamp: str) -> str:
    asked = [request.META.get(name) for name in ("HTTP_HOST", "QUERY_STRING", "HTTP_HX_REQUEST")]
    return hashlib.sha256(ascii([stamp, request.path, asked]).encode()).hexdigest()


def _is_shareable(request: HttpRequest, response: HttpResponse) -> bool:
    has_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    return response.status_code == 200 and not response.cookies and not has_token


def _copy_of(response: HttpResponse, stamp: str) -> Copy:
    """The ETag covers the content too, since a new release changes pages and not the edition."""
    headers = {
        **response.headers,
        "ETag": f'W/"{stamp}-{zlib.crc32(response.content):x}"',
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding, Cookie, HX-Request",
    }
    return Copy(gzip.compress(response.content, compresslevel=2, mtime=0), headers)


def _reply_with(copy: Copy, request: HttpRequest) -> HttpResponse:
    if is_held_by(request, copy.headers["ETag"]):
        return HttpResponseNotModified(headers=copy.headers)
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(copy.zipped, headers={**copy.headers, "Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(copy.zipped), headers=copy.headers)
