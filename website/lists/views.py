"""The public pages of the lists."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from rating_engine import RULEBOOKS
from rating_engine.values import REMOVED
from website.caching import public_page
from website.lists.addresses import LATEST, refusing_bad_filters, shelf_or_404, shown_or_404
from website.lists.filters import Filter, parse_filter
from website.lists.fixed_parts import fixed_parts, query_of
from website.lists.history import amendments, archive_of, erratum_of, versions_of
from website.lists.public_list import PublicList, shelf_of
from website.lists.table import table_rows

PAGE_SIZE = 50


@public_page
def index(request: HttpRequest) -> HttpResponse:
    shelves = {
        system: [each for each in archive_of(shelf_of(system)) if each.is_public]
        for system in RULEBOOKS
    }
    return render(request, "lists/index.html", {"shelves": shelves})


@public_page
@refusing_bad_filters
def rating_list(request: HttpRequest, system: str, day: str = LATEST) -> HttpResponse:
    shelf = shelf_or_404(system)
    if day == LATEST and not shelf.find():
        return render(
            request, "lists/none.html", {"system": system, "has_lists": bool(shelf.lists)}
        )
    shown = shown_or_404(shelf, day, request.GET.get("revision", ""))
    chosen = parse_filter(request.GET)
    chosen = chosen._replace(view=chosen.view or _first_view(shown, chosen))
    page = Paginator(shown.select(chosen), PAGE_SIZE).get_page(request.GET.get("page"))
    revision = shown.revision.number if request.GET.get("revision") else None
    fixed = fixed_parts(shown, chosen, revision, get_language())
    context = {
        "system": system,
        "shown": shown,
        "page": page,
        "rows": table_rows(shown.rows(list(page), chosen), with_overall_rank=any(chosen.group)),
        "fixed": fixed,
        "is_superseded": shown.revision != shelf.latest_revision(shown.rating_list),
        "earlier": shelf.beside(shown.rating_list, -1),
        "later": shelf.beside(shown.rating_list, 1),
        "carried": query_of(chosen.group),
    }
    return render(request, "lists/list.html", context)


def _first_view(shown: PublicList, chosen: Filter) -> str:
    """The ranking, unless the list has removed everyone who would be in it."""
    positions = shown.select(chosen)
    return (
        "removed"
        if positions and len(shown.having(REMOVED, positions)) == len(positions)
        else "ranking"
    )


@public_page
def archive(request: HttpRequest, system: str) -> HttpResponse:
    return render(
        request, "lists/archive.html", {"system": system, "lists": archive_of(shelf_or_404(system))}
    )


@public_page
def revisions(request: HttpRequest, system: str, day: str) -> HttpResponse:
    original = shown_or_404(shelf_or_404(system), day, "1")
    context = {"system": system, "shown": original, "versions": versions_of(original)[::-1]}
    return render(request, "lists/revisions.html", context)


@public_page
def erratum(request: HttpRequest, system: str, day: str, number: int) -> HttpResponse:
    shelf = shelf_or_404(system)
    shown = shown_or_404(shelf, day, str(number))
    if number == 1:
        return redirect("lists:revisions", system, shown.date)
    page = Paginator(erratum_of(shown), PAGE_SIZE).get_page(request.GET.get("page"))
    version = versions_of(shown_or_404(shelf, day, "1"))[number - 1]
    context = {
        "system": system,
        "shown": shown,
        "version": version,
        "page": page,
        "rows": amendments(page),
    }
    return render(request, "lists/erratum.html", context)
