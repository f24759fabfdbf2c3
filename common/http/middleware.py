"""What every request passes: its limits, the Content-Security-Policy, and a plain page when a resource fails."""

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
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


class CompressStaticFiles(GZipMiddleware):
    """WhiteNoise sends only what collectstatic has compressed, and an office has no such step."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code != 200 or not request.path.startswith(settings.STATIC_URL):
            return response
        del response[
            "ETag"
        ]  # WhiteNoise would not know it once weakened, and Last-Modified serves as well.
        return super().process_response(request, response)


class OfficeMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = _refuse_at_once(request) or self.get_response(request)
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
                "The office's disk is full. Please tell the office, and try again when there is room."
            )
            return error_page(request, 507, _("Nothing was changed"), advice)
        return None


def _refuse_at_once(request: HttpRequest) -> HttpResponse | None:
    length = request.META.get("CONTENT_LENGTH") or ""
    if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
        advice = _("At most %(megabytes)s MB can be sent at once.") % {
            "megabytes": settings.MAX_REQUEST_BYTES >> 20
        }
        return error_page(request, 413, _("The upload is too large"), advice)
    if "\0" in request.path or "%00" in request.META.get(
        "QUERY_STRING", ""
    ):  # PostgreSQL cannot even look it up.
        return bad_request(request)
    return None
