"""The page that offers copies of a list, and the frame that other websites show."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from common.http.addresses import site_address
from website.caching import public_page
from website.lists.addresses import LATEST, refusing_bad_filters
from website.sharing.excerpt import MOST_ROWS, ListExcerpt

# Any site may frame it, so it runs no script and sends no form.
FRAME_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors *"
)


class FrameChoice(NamedTuple):
    label: str
    address: str


@public_page
@refusing_bad_filters
def share_page(request: HttpRequest, system: str, day: str) -> HttpResponse:
    excerpt = ListExcerpt(system, day, request.GET)
    dated = str(excerpt.public_list.date)
    choices = excerpt.chosen.query_string()
    frame_query = (
        choices + "&" + urlencode({"top": excerpt.top, "language": translation.get_language()})
    )
    labels = {LATEST: _("Always the latest list"), dated: _("This list, with any corrections")}
    frames = []
    for frame_day, label in labels.items():
        path = reverse("lists:frame", args=[system, frame_day])
        frames.append(FrameChoice(label, address=site_address(request) + path + frame_query))
    context = _context(request, excerpt) | {"frames": frames, "most_rows": MOST_ROWS}
    return render(request, "sharing/share.html", context)


@xframe_options_exempt
@public_page
@refusing_bad_filters
def frame_page(request: HttpRequest, system: str, day: str) -> HttpResponse:
    """Draws the only page that may be framed. Its address gives its language, with no cookie."""
    language = request.GET.get("language") or translation.get_language()
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        excerpt = ListExcerpt(system, day, request.GET)
        response = render(request, "sharing/frame.html", _context(request, excerpt))
    response["Content-Security-Policy"] = FRAME_POLICY
    response["Content-Language"] = language
    return response


def _context(request: HttpRequest, excerpt: ListExcerpt) -> dict[str, object]:
    public_list = excerpt.public_list
    path = reverse("lists:list", args=[public_list.system, public_list.date])
    return {
        "excerpt": excerpt,
        "system": public_list.system,
        "source": site_address(request) + path,
        "back": path + excerpt.chosen.query_string(excerpt.asked_revision),
    }
