"""What is kept of a reply, and what a form gets when it is sent again."""

import time
from http.cookies import SimpleCookie

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from common.http.errors import error_page
from common.http.sent_forms.store import KeptReply

REPEATED_FOR_SECONDS = 3600
LAST_FORM_COOKIE = "last_form"


class SuccessPage(HttpResponse):
    """The reply to a form that has acted but cannot redirect: it shows a secret or typed work."""


def reply_to_keep(request: HttpRequest, response: HttpResponse) -> KeptReply:
    names = [*_login_cookies(), LAST_FORM_COOKIE]
    return KeptReply(
        sent_at=time.time(),
        status=response.status_code,
        headers=dict(response.headers),
        content=response.content,
        set_cookies=[cookie.OutputString() for cookie in response.cookies.values()],
        browser_cookies={name: request.COOKIES.get(name, "") for name in names},
    )


def reply_again(request: HttpRequest, kept: KeptReply) -> HttpResponse:
    """Returns the first reply, with its message and log-in, unless that is out of date."""
    is_redirect = "Location" in kept.headers
    names = _login_cookies()
    if is_redirect:
        # A later form may have undone this one, and then its message would be untrue.
        names.append(LAST_FORM_COOKIE)
    is_recent = time.time() - kept.sent_at < REPEATED_FOR_SECONDS
    if not is_recent or not all(_is_unchanged(request, kept, name) for name in names):
        advice = _(
            "It was dealt with then, and nothing has been done a second time. "
            "To do it again, open the form's page afresh."
        )
        return error_page(request, 409, _("This form was sent before"), advice)
    if not is_redirect:
        return HttpResponse(kept.content, status=kept.status, headers=kept.headers)
    response = HttpResponseRedirect(kept.headers["Location"], headers=kept.headers)
    response.cookies = _cookies_set_by(kept)
    return response


def _login_cookies() -> list[str]:
    return [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME]


def _is_unchanged(request: HttpRequest, kept: KeptReply, name: str) -> bool:
    """Says whether a cookie is as it was just before the first reply, or just after it."""
    values = [kept.browser_cookies[name]]
    cookies = _cookies_set_by(kept)
    if name in cookies:
        values.append(cookies[name].value)
    return request.COOKIES.get(name, "") in values


def _cookies_set_by(kept: KeptReply) -> SimpleCookie:
    cookies = SimpleCookie()
    for line in kept.set_cookies:
        cookies.load(line)
    return cookies
