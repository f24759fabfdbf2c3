"""Request limits, the Content-Security-Policy, and plain pages when a resource fails."""

import errno
import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.translation import gettext as _

from common.findings import Refusal
from common.http.errors import bad_request, error_page

logger = logging.getLogger(__name__)

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class CompressStaticFiles(GZipMiddleware):
    """Compresses static files. WhiteNoise would need collectstatic, which an office never runs."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code != 200 or not request.path.startswith(settings.STATIC_URL):
            return response
        # WhiteNoise would not recognise the weakened ETag, and Last-Modified serves as well.
        del response["ETag"]
        return super().process_response(request, response)


class OfficeMiddleware:
    """Refuses malformed requests, sets the CSP, and explains a refusal or a failed resource."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = _refuse_malformed(request) or self.get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, cause: Exception) -> HttpResponse | None:
        if isinstance(cause, Refusal):
            return error_page(request, 409, _("Nothing was changed"), str(cause))
        if isinstance(cause, OperationalError | InterfaceError):
            logger.error("The database cannot be used", exc_info=cause)
            advice = _(
                "The database is busy, full or cannot be reached. Please try again in a minute."
            )
            return error_page(request, 503, _("The office is unavailable"), advice)
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            logger.error("The disk is full: %s", cause)
            advice = _(
                "The office's disk is full. "
                "Please tell the office, and try again when there is room."
            )
            return error_page(request, 507, _("Nothing was changed"), advice)
        return None


def _refuse_malformed(request: HttpRequest) -> HttpResponse | None:
    length = request.META.get("CONTENT_LENGTH") or ""
    if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
        megabytes = settings.MAX_REQUEST_BYTES // 2**20
        advice = _("At most %(megabytes)s MB can be sent at once.") % {"megabytes": megabytes}
        return error_page(request, 413, _("The upload is too large"), advice)
    # PostgreSQL cannot even look up a string with a NUL character.
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return bad_request(request)
    return None
