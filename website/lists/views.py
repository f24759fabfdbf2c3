"""The public pages of the lists."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.macros import draw_macro
from players.privacy.public import PublicPlayer, public_player
from rating_engine import RULEBOOKS
from website.caching import public_page
from website.layouts import LISTS_LAYOUT
from website.lists.addresses import LATEST, archive_or_404, list_or_404, refusing_bad_filters
from website.lists.filters import ListFilter, parse_filter
from website.lists.history import PublicErratum, public_revisions, summarise_lists
from website.lists.public_list import PublicList, archive_of
from website.lists.shown_list import ShownList

PAGE_SIZE = 50


@public_page
def index_page(request: HttpRequest) -> HttpResponse:
    lists_by_system = {}
    for system in RULEBOOKS:
        summaries = summarise_lists(archive_of(system))
        lists_by_system[system] = [summary for summary in summaries if summary.is_public]
    return render(request, "lists/index.html", {"lists_by_system": lists_by_system})


@public_page
@refusing_bad_filters
def list_page(request: HttpRequest, system: str, day: str = LATEST) -> HttpResponse:
    archive = archive_or_404(system)
    if day == LATEST and not archive.find():
        has_lists = bool(archive.lists)
        return render(request, "lists/none.html", {"system": system, "has_lists": has_lists})

    asked_revision = request.GET.get("revision")
    public_list = list_or_404(archive, day, asked_revision)
    revision = public_list.revision.number if asked_revision else None
    chosen = parse_filter(request.GET)
    if not chosen.view:
        chosen = chosen.with_view(_default_view(public_list, chosen))

    page = Paginator(public_list.select(chosen), PAGE_SIZE).get_page(request.GET.get("page"))
    shown = ShownList(archive, public_list, chosen, revision)
    rows = list(public_list.rows(list(page), chosen))
    content = draw_macro("lists/list.jinja", "page", shown, rows, page, request.GET)
    return LISTS_LAYOUT.page(request, shown.title, content)


def _default_view(public_list: PublicList, chosen: ListFilter) -> str:
    """Returns the ranking, unless the list has removed everyone who would be in it."""
    if public_list.select(chosen) and not public_list.select(chosen.with_view("ranking")):
        return "removed"
    return "ranking"


@public_page
def archive_page(request: HttpRequest, system: str) -> HttpResponse:
    lists = summarise_lists(archive_or_404(system))
    return render(request, "lists/archive.html", {"system": system, "lists": lists})


@public_page
def revisions_page(request: HttpRequest, system: str, day: str) -> HttpResponse:
    original = list_or_404(archive_or_404(system), day, revision=1)
    newest_first = list(reversed(public_revisions(original)))
    context = {"system": system, "public_list": original, "revisions": newest_first}
    return render(request, "lists/revisions.html", context)


@public_page
def erratum_page(request: HttpRequest, system: str, day: str, number: int) -> HttpResponse:
    archive = archive_or_404(system)
    public_list = list_or_404(archive, day, number)
    if number == 1:
        return redirect("lists:revisions", system, public_list.date)
    revisions = public_revisions(list_or_404(archive, day, revision=1))
    erratum = PublicErratum(public_list)
    asked_player = public_player(request.GET.get("player", ""))
    page_number = request.GET.get("page") or _page_with(asked_player, erratum)
    page = Paginator(erratum.player_ids, PAGE_SIZE).get_page(page_number)
    context = {
        "system": system,
        "public_list": public_list,
        "revision": revisions[number - 1],
        "page": page,
        "rows": erratum.rows(list(page)),
        "asked_player": asked_player,
    }
    return render(request, "lists/erratum.html", context)


def _page_with(player: PublicPlayer | None, erratum: PublicErratum) -> int:
    """Returns the number of the page that has the player's row, or else 1."""
    if player is None or player.id not in erratum.player_ids:
        return 1
    return erratum.player_ids.index(player.id) // PAGE_SIZE + 1
