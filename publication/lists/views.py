"""The public pages of the lists."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from publication.caching import public_page
from publication.lists.addresses import LATEST, refusing_bad_filters, shelf_or_404, shown_or_404
from publication.lists.distribution import distribution_of
from publication.lists.filters import VIEWS, Filter, first_birth_year, parse_filter
from publication.lists.history import amendments, archive_of, erratum_of, versions_of
from publication.lists.markup import filter_fields, table_rows
from publication.lists.shown import Shelf, Shown
from ratings.engine import RULEBOOKS
from ratings.engine.values import ACTIVE, INACTIVE

PAGE_SIZE = 50


@public_page
def index(request: HttpRequest) -> HttpResponse:
    shelves = {system: [each for each in archive_of(Shelf(system)) if each.is_public] for system in RULEBOOKS}
    return render(request, "lists/index.html", {"shelves": shelves})


@public_page
@refusing_bad_filters
def rating_list(request: HttpRequest, system: str, day: str = LATEST) -> HttpResponse:
    shelf = shelf_or_404(system)
    if day == LATEST and not shelf.find():
        return render(request, "lists/none.html", {"system": system, "has_lists": bool(shelf.lists)})
    shown = shown_or_404(shelf, day, request.GET.get("revision", ""))
    chosen = parse_filter(request.GET)
    chosen = chosen._replace(view=chosen.view or ("removed" if chosen.status == "removed" else "ranking"))
    page = Paginator(shown.select(chosen), PAGE_SIZE).get_page(request.GET.get("page"))
    revision = shown.revision.number if request.GET.get("revision") else None
    shelf_address = reverse("lists:latest", args=[system])
    context = {
        "system": system,
        "shown": shown,
        "page": page,
        "total": f"{page.paginator.count:,}",
        "rows": table_rows(shown.rows(page.object_list, chosen), with_overall_rank=any(chosen.group)),
        "revision": revision,
        "is_superseded": revision and shown.rating_list.revisions.filter(number__gt=revision).exists(),
        "earlier": shelf.beside(shown.rating_list, -1),
        "later": shelf.beside(shown.rating_list, 1),
        "shelf_address": shelf_address,
        "address": f"{shelf_address}{shown.date}",
    }
    return render(request, "lists/list.html", context | _choices(shown, chosen, revision) | _summary(shown, chosen))


def _choices(shown: Shown, chosen: Filter, revision: int | None) -> dict[str, Any]:
    def query(wanted: Filter) -> str:
        parts = urlencode(wanted.chosen | ({"revision": str(revision)} if revision else {}))
        return parts and f"?{parts}"

    return {
        "chosen": chosen,
        "is_filtered": any(chosen._replace(view="")),
        "is_grouped": any(chosen.group),
        "born_from": chosen.age and first_birth_year(chosen.age, shown.date.year),
        "fields": filter_fields(shown, chosen),
        "tabs": [(view, query(chosen.group._replace(view=view)), VIEWS[view]) for view in _views_of(shown)],
        "carried": f"?{urlencode(chosen.group.chosen)}".rstrip("?"),
        "unfiltered": query(Filter(view=chosen.view)),
        "download_query": query(chosen._replace(view="")),
    }


def _views_of(shown: Shown) -> list[str]:
    if shown.rating_list.is_opening:
        return []
    return [view for view in VIEWS if view != "removed" or shown.select(Filter(view=view))]


def _summary(shown: Shown, chosen: Filter) -> dict[str, Any]:
    group = shown.group(chosen.group)
    ranked = shown.having(ACTIVE, group)
    return {
        "active": f"{len(ranked):,}",
        "inactive": f"{len(shown.having(INACTIVE, group)):,}",
        "distribution": distribution_of(shown, ranked),
    }


@public_page
def archive(request: HttpRequest, system: str) -> HttpResponse:
    return render(request, "lists/archive.html", {"system": system, "lists": archive_of(shelf_or_404(system))})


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
    context = {"system": system, "shown": shown, "version": version, "page": page, "rows": amendments(page)}
    return render(request, "lists/erratum.html", context)
