"""The pages for what went wrong. Each is drawn without the database, which may be the cause."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    context = {"heading": heading, "advice": advice, "without_database": True}
    response = render(request, "error.html", context, status=status)
    response["Cache-Control"] = "no-store"
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = _(
            "This office does not answer at that address. "
            "Whoever runs it sets the address in RATINGS_OFFICE_URL."
        )
    else:
        advice = _("The request is malformed or too large.")
    return error_page(request, 400, _("The request cannot be read"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or _("Your account's role, authority or systems do not cover this.")
    return error_page(request, 403, _("Not allowed"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _(
        "Go back, reload the page and send the form again. Cookies must be allowed for this site."
    )
    return error_page(request, 403, _("The form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("Check the address, or search from the home page.")
    return error_page(request, 404, _("Page not found"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _("The fault has been logged. Please try again, and tell the office if it goes on.")
    return error_page(request, 500, _("Something went wrong"), advice)
