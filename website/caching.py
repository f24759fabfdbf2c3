"""The cache of public pages, which cannot outlive consent.

Nothing is ever invalidated. Every key and ETag holds the edition and the Beijing date (a birthday
unmasks a name), so a change makes all older copies unreachable, in every process at once.
"""

import hashlib
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.http.response import HttpResponseBase
from django.utils.translation import get_language
from isal import isal_zlib

from players.edition import public_stamp, sharing_readings

View = Callable[..., HttpResponseBase]

GZIP = 31  # The `wbits` that asks for gzip's format.

# By cache key, for the pages that are being drawn. Whoever else asks for one waits for that copy.
_drawing: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


class CachedPage(NamedTuple):
    gzipped: bytes
    headers: dict[str, str]


def public_page(view: View) -> View:
    """Caches a view whose reply to GET is the same for every visitor.

    Only a 200 that sets no cookie is kept.
    """

    @wraps(view)
    def cached_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            return view(request, *args, **kwargs)
        stamp = public_stamp()
        key = _cache_key(request, _with_language(stamp))
        with _drawing.setdefault(key, threading.Lock()):
            page = caches["pages"].get(key)
            if page is None:
                with sharing_readings(stamp):
                    response = view(request, *args, **kwargs)
                if not isinstance(response, HttpResponse) or not _is_shareable(request, response):
                    response.setdefault("Cache-Control", "no-cache")
                    return response
                page = _compress(response, _with_language(stamp))
                caches["pages"].set(key, page)
        return _reply_with(page, request)

    return cached_view


def page_stamp() -> str:
    """Returns a value that differs by language, and changes whenever anything public may have."""
    return _with_language(public_stamp())


def _with_language(stamp: str) -> str:
    return f"{stamp}-{get_language()}"


def visitor_has(request: HttpRequest, etag: str) -> bool:
    """Returns whether the visitor already holds the reply that has this ETag."""
    return etag in request.META.get("HTTP_IF_NONE_MATCH", "")


def _cache_key(request: HttpRequest, stamp: str) -> str:
    asked = [request.META.get(name) for name in ("HTTP_HOST", "QUERY_STRING", "HTTP_HX_REQUEST")]
    return hashlib.sha256(ascii([stamp, request.path, asked]).encode()).hexdigest()


def _is_shareable(request: HttpRequest, response: HttpResponse) -> bool:
    has_csrf_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    return response.status_code == 200 and not response.cookies and not has_csrf_token


def _compress(response: HttpResponse, stamp: str) -> CachedPage:
    content = response.content
    headers = {
        **response.headers,
        # It covers the content too, since a new release changes pages but not the edition.
        "ETag": f'W/"{stamp}-{isal_zlib.crc32(content):x}"',
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding, Cookie, HX-Request",
    }
    return CachedPage(isal_zlib.compress(content, level=1, wbits=GZIP), headers)


def _reply_with(page: CachedPage, request: HttpRequest) -> HttpResponse:
    if visitor_has(request, page.headers["ETag"]):
        return HttpResponseNotModified(headers=page.headers)
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(page.gzipped, headers={**page.headers, "Content-Encoding": "gzip"})
    return HttpResponse(isal_zlib.decompress(page.gzipped, GZIP), headers=page.headers)
