"""From the parts of an address to the list that they name, for pages, downloads and the API alike."""

from datetime import date
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from common.findings import Refusal
from common.http.errors import error_page
from rating_engine import RULEBOOKS
from website.caching import View
from website.lists.public_list import ListArchive, PublicList, shelf_of

LATEST = "latest"


def shelf_or_404(system: str) -> ListArchive:
    if system not in RULEBOOKS:
        raise Http404
    return shelf_of(system)


def shown_or_404(shelf: ListArchive, day: str, revision: str = "") -> PublicList:
    try:
        wanted = (
            None if day == LATEST else date.fromisoformat(day),
            int(revision) if revision else None,
        )
    except ValueError:
        raise Http404 from None
    if not (shown := shelf.shown(*wanted)):
        raise Http404
    return shown


def refusing_bad_filters(view: View) -> View:
    @wraps(view)
    def careful_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return error_page(request, 400, _("The list cannot be filtered that way"), str(refusal))

    return careful_view
