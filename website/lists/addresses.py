"""Finding the list that an address names, for pages, downloads and the API alike."""

from datetime import date
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from common.findings import Refusal
from common.http.errors import error_page
from rating_engine import RULEBOOKS
from website.caching import View
from website.lists.public_list import ListArchive, PublicList, archive_of

LATEST = "latest"


def archive_or_404(system: str) -> ListArchive:
    if system not in RULEBOOKS:
        raise Http404
    return archive_of(system)


def list_or_404(archive: ListArchive, day: str, revision: str | int | None = None) -> PublicList:
    """Returns the list of `day`, which may be `latest`, by default in its latest revision."""
    try:
        list_date = None if day == LATEST else date.fromisoformat(day)
        number = None if revision is None or revision == "" else int(revision)
    except ValueError:
        raise Http404 from None
    public_list = archive.public_list(list_date, number)
    if public_list is None:
        raise Http404
    return public_list


def refusing_bad_filters(view: View) -> View:
    """Makes a view answer a refused filter with an error page."""

    @wraps(view)
    def guarded_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return error_page(request, 400, _("The list cannot be filtered that way"), str(refusal))

    return guarded_view
