"""The home page, and the search that it opens with."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from players.search import search_public
from publication.caching import public_page
from publication.lists.shown import latest_shown
from publication.site.events import Stage, find_events, public_events
from publication.site.found import with_ratings
from ratings.engine import RULEBOOKS
from ratings.systems import Calendar

LEADERS, RECENT_EVENTS = 5, 6


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
    page = forms.IntegerField(required=False, min_value=1)


@public_page
def home(request: HttpRequest) -> HttpResponse:
    systems = []
    for system in RULEBOOKS:
        shown, calendar = latest_shown(system), Calendar(system)
        systems.append(
            {
                "code": system,
                "list": shown,
                "leaders": shown.leaders(LEADERS) if shown else [],
                "awaits_sign_off": calendar.latest if calendar.latest and not shown else None,
                "next_date": calendar.next_date,
            }
        )
    events = public_events(find_events(stage=Stage.RATED)[:RECENT_EVENTS])
    return render(request, "site/home.html", {"systems": systems, "events": events, "today": timezone.localdate()})


@public_page
def search(request: HttpRequest) -> HttpResponse:
    """As one types, htmx asks for the results alone."""
    form = SearchForm(request.GET)
    form.full_clean()  # A value that makes no sense is as good as none.
    query = form.cleaned_data.get("q", "")
    results = search_public(query, form.cleaned_data.get("page") or 1)
    context = {"query": query, "results": results, "found": with_ratings(results.players)}
    return render(request, "site/_found.html" if "HX-Request" in request.headers else "site/search.html", context)
