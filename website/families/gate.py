"""Lets the holder of a family's link in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from common.http.rate_limits import rate_limited
from families.access import Family, open_link

View = Callable[..., HttpResponseBase]

# A whole school may share one address, so other people's misses never shut a working link.
MISSES_IN_TEN_MINUTES = 100
REQUESTS_A_MINUTE = 1200


def private_page(view: View) -> View:
    """Limits the requests to a page whose address holds a secret.

    Its forms take no CSRF token. Another site cannot know the address, and the forms must work
    without cookies and with `Origin: null`.
    """
    return csrf_exempt(rate_limited("family", REQUESTS_A_MINUTE, per_seconds=60)(view))


@rate_limited("family-miss", MISSES_IN_TEN_MINUTES, per_seconds=600)
def unknown_address(request: HttpRequest) -> HttpResponse:
    """Answers a mistyped address and a revoked one alike."""
    return render(request, "families/unknown.html", status=404)


def family_page(view: View) -> View:
    """Calls its view as `view(request, family, ...)` if the address holds a working link."""

    @private_page
    @wraps(view)
    def guarded(request: HttpRequest, secret: str, **kwargs: Any) -> HttpResponseBase:
        family = open_link(secret)
        return view(request, family, **kwargs) if family else unknown_address(request)

    return guarded


def secret_of(request: HttpRequest) -> str:
    assert request.resolver_match is not None
    return request.resolver_match.kwargs["secret"]


def render_for(request: HttpRequest, family: Family, template: str, **context: Any) -> HttpResponse:
    """Draws one of the family's pages, with what their heading and tabs need."""
    shared = {
        "secret": secret_of(request),
        "record": family.player,
        "offers_mail": settings.HAS_MAIL_SERVER,
    }
    return render(request, f"families/{template}.html", shared | context)
