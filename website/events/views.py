"""The list of events, one event, and one entrant's working in it."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.templatetags.systems import system_title
from rating_engine import RULEBOOKS
from tournaments.display.crosstable import crosstable_of
from tournaments.display.facts import FACT_LABELS, shown_fact
from tournaments.display.rating_changes import change_rows
from tournaments.models import Tournament
from tournaments.report import Report
from website.caching import public_page
from website.events.public_event import PublicEvent, Stage, find_events, public_event, public_events
from website.events.results import EventResults

PAGE_SIZE = 30
PUBLIC_FACTS = ("format", "level", "rounds")  # A venue or an organiser may be a school.


def _systems() -> list[tuple[str, str]]:
    return [("", gettext("All")), *((system, system_title(system)) for system in RULEBOOKS)]


class EventFilter(forms.Form):
    q = forms.CharField(
        label=_("Event name"), required=False, max_length=200, widget=forms.SearchInput
    )
    system = forms.ChoiceField(label=_("System"), required=False, choices=_systems)
    stage = forms.ChoiceField(
        label=_("Status"), required=False, choices=[("", _("All")), *Stage.choices]
    )


@public_page
def events(request: HttpRequest) -> HttpResponse:
    form = EventFilter(request.GET)
    asked = form.cleaned_data if form.is_valid() else None
    found = (
        find_events(asked["system"], asked["stage"], asked["q"])
        if asked
        else Tournament.objects.none()
    )
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = public_events(found[(page.number - 1) * PAGE_SIZE : page.number * PAGE_SIZE])
    return render(request, "site/events.html", {"form": form, "page": page, "events": shown})


@public_page
def event(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _event_or_404(pk)
    if shown.stage == Stage.RATED:
        return render(request, "site/event.html", {"event": shown, **_tables(shown)})
    tournament = Tournament.objects.select_related("current").get(pk=pk)
    report = tournament.current.report if tournament.current else tournament.announcement
    return render(
        request, "site/event.html", {"event": shown, "facts": _facts(report) if report else []}
    )


@public_page
def working(request: HttpRequest, pk: int, no: int) -> HttpResponse:
    """A player's page fetches the working alone, when it is opened."""
    shown = _event_or_404(pk)
    if (
        shown.stage != Stage.RATED
        or (found := (results := EventResults(pk)).working_of(no)) is None
    ):
        raise Http404
    context = {
        "event": shown,
        "entrant": found[0],
        "working": found[1],
        "provisional": results.provisional,
    }
    return render(
        request,
        "site/_working.html" if "HX-Request" in request.headers else "site/working.html",
        context,
    )


def _event_or_404(pk: int) -> PublicEvent:
    if (shown := public_event(pk)) is None:
        raise Http404
    return shown


def _facts(report: Report) -> list[tuple[object, str]]:
    facts: list[tuple[object, str]] = [
        (FACT_LABELS[fact], shown_fact(report, fact)) for fact in PUBLIC_FACTS
    ]
    if report.minutes is not None:
        clock = {"minutes": report.minutes, "seconds": report.increment or 0}
        facts.append((gettext("Time control"), gettext("%(minutes)s min + %(seconds)s s") % clock))
    return [(label, value) for label, value in facts if value]


def _tables(shown: PublicEvent) -> dict[str, Any]:
    results = EventResults(shown.id)
    report, entrants = results.approval.submission.report, results.entrants()
    names = {each.no: each.name for each in entrants}
    pages = {
        each.no: reverse("site:player", args=[each.player.number])
        for each in entrants
        if each.player
    }
    figures = {each.no: each.result for each in entrants if each.result}
    workings = {no: reverse("site:working", args=[shown.id, no]) for no in figures}
    return {
        "facts": [*_facts(report), (gettext("Entrants"), len(entrants))],
        "provisional": results.provisional,
        "crosstable": crosstable_of(
            report, names, {each.no: each.rating for each in entrants}, pages
        ),
        "changes": change_rows(report, figures, names, pages, workings),
        "withheld": len(entrants) - len(figures),
    }
