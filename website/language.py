"""The language switch. It is a link, since a page cached for everyone can hold no CSRF token."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache


@never_cache
def switch_language(request: HttpRequest, code: str) -> HttpResponse:
    """Keeps the chosen language in a cookie, and returns to the page in `next`.

    A posted form is sent on to that page.
    """
    if code not in dict(settings.LANGUAGES):
        raise Http404
    target = request.GET.get("next", "")
    response = HttpResponseRedirect(
        target if _is_on_this_site(target) else "/", preserve_request=request.method == "POST"
    )
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.HTTPS,
        samesite="Lax",
    )
    return response


def _is_on_this_site(target: str) -> bool:
    is_a_path = target.startswith("/") and target.isprintable()
    return is_a_path and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
