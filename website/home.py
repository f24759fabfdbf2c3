"""The home page, and the search that it opens with."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext

from common.macros import draw_macro
from players.search.searching import search_public
from rating_engine import RULEBOOKS
from ratings.systems import Calendar
from website.caching import public_page
from website.events.public_event import Stage, find_events
from website.events.tournaments import public_tournaments, tournament_ids
from website.layouts import PLAYERS_LAYOUT
from website.lists.public_list import latest_public_list
from website.players.search import add_latest_ratings

LEADERS = 5
RECENT_TOURNAMENTS = 6


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
    page = forms.IntegerField(required=False, min_value=1)


@public_page
def home(request: HttpRequest) -> HttpResponse:
    rated = find_events(stage=Stage.RATED)
    context = {
        "systems": [_system_card(system) for system in RULEBOOKS],
        "tournaments": public_tournaments(tournament_ids(rated)[:RECENT_TOURNAMENTS], rated),
        "today": timezone.localdate(),
    }
    return render(request, "site/home.html", context)


def _system_card(system: str) -> dict[str, Any]:
    """Returns what the home page shows of one system."""
    public_list = latest_public_list(system)
    calendar = Calendar(system)
    return {
        "code": system,
        "list": public_list,
        "leaders": public_list.leaders(LEADERS) if public_list else [],
        "awaits_sign_off": None if public_list else calendar.latest,
        "next_date": calendar.next_date,
    }


@public_page
def search(request: HttpRequest) -> HttpResponse:
    """Shows the players who match. While the visitor types, htmx asks for the results alone."""
    form = SearchForm(request.GET)
    form.full_clean()  # An invalid value is treated as a missing one.
    query = form.cleaned_data.get("q", "")
    page = form.cleaned_data.get("page") or 1
    results = search_public(query, page)
    found = add_latest_ratings(results.players)
    shown = {"query": query, "found": found, "results": results, "query_string": request.GET}
    if "HTTP_HX_REQUEST" in request.META:
        return HttpResponse(draw_macro("site/search.jinja", "answer", **shown))
    content = draw_macro("site/search.jinja", "page", **shown)
    return PLAYERS_LAYOUT.page(request, gettext("Find a player"), content)
