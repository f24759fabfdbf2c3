"""The home page, and the search that it opens with."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from players.search.finding import search_public
from rating_engine import RULEBOOKS
from ratings.systems import Calendar
from website.caching import public_page
from website.events.public_event import Stage, find_events, public_events
from website.lists.public_list import latest_shown
from website.players.search import with_ratings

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
    return render(
        request,
        "site/home.html",
        {"systems": systems, "events": events, "today": timezone.localdate()},
    )


@public_page
def search(request: HttpRequest) -> HttpResponse:
    """As one types, htmx asks for the results alone."""
    form = SearchForm(request.GET)
    form.full_clean()  # A value that makes no sense is as good as none.
    query = form.cleaned_data.get("q", "")
    results = search_public(query, form.cleaned_data.get("page") or 1)
    context = {"query": query, "results": results, "found": with_ratings(results.players)}
    return render(
        request,
        "site/_found.html" if "HX-Request" in request.headers else "site/search.html",
        context,
    )
