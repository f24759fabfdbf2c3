"""Lets a client wait for a file that a task is making, without holding a thread."""

from http import HTTPStatus
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

REPEAT_KEY = "ratings_office.is_repeat"


class NotReady(HttpResponse):
    """A view's answer to a GET while `awaited_file` is being made.

    `serve` keeps it back, and runs the view again when the file exists, and every few seconds
    until then. The client gets this reply only if that goes on for minutes.
    """

    status_code = HTTPStatus.SERVICE_UNAVAILABLE

    def __init__(self, awaited_file: Path) -> None:
        super().__init__(
            _("The file is still being made. Please try again in a minute."),
            content_type="text/plain; charset=utf-8",
            headers={"Retry-After": "60", "Cache-Control": "no-store"},
        )
        self.awaited_file = awaited_file
        self._has_been_logged = True  # Or Django would log each repeat as a fault.


def is_repeat(request: HttpRequest) -> bool:
    """Says whether `serve` is running the request again, after a `NotReady`."""
    return REPEAT_KEY in request.META


def awaited_before(request: HttpRequest) -> Path | None:
    """Returns the file for which a repeated request has been waiting."""
    return request.META.get(REPEAT_KEY)
