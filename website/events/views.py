"""The list of tournaments, one of them at one section, and one entrant's working there."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.templatetags.systems import system_title
from common.forms import DateRangeForm, ParsedField
from rating_engine import RULEBOOKS
from tournaments.display.facts import FACT_LABELS, format_fact
from tournaments.models import Section
from tournaments.report import Report
from website.caching import public_page
from website.errata import errata_caused_by
from website.events.public_event import PublicEvent, Stage, find_events, held_within, public_event
from website.events.results import EventResults
from website.events.tables import event_tables
from website.events.tournaments import public_tournaments, tournament_ids, tournament_of
from website.lists.filters import parse_region

PAGE_SIZE = 30
PUBLIC_FACTS = ("format", "level", "rounds")  # A venue or an organiser may be a school.


def _systems() -> list[tuple[str, str]]:
    return [("", gettext("All")), *((system, system_title(system)) for system in RULEBOOKS)]


class EventFilter(DateRangeForm):
    field_order = ["q", "system", "stage", "region"]

    q = forms.CharField(
        label=_("Event name"), required=False, max_length=200, widget=forms.SearchInput
    )
    system = forms.ChoiceField(label=_("System"), required=False, choices=_systems)
    stage = forms.ChoiceField(
        label=_("Status"), required=False, choices=[("", _("All")), *Stage.choices]
    )
    region = ParsedField(
        _("Region"), parse_region, widget=forms.TextInput(attrs={"placeholder": "广东/深圳"})
    )


@public_page
def events(request: HttpRequest) -> HttpResponse:
    form = EventFilter(request.GET)
    if form.is_valid():
        asked = form.cleaned_data
        found = find_events(system=asked["system"], stage=asked["stage"], name=asked["q"])
        found = held_within(found, asked["region"], asked["since"], asked["until"])
    else:
        found = Section.objects.none()
    page = Paginator(tournament_ids(found), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "tournaments": public_tournaments(page, found)}
    return render(request, "site/events.html", context)


@public_page
def event(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _event_or_404(pk)
    tournament = tournament_of(shown)
    context: dict[str, Any] = {
        "event": shown,
        "groups": tournament.groups_beside(shown),
        "systems": tournament.systems_beside(shown),
        "errata": errata_caused_by(pk),
    }
    if shown.stage == Stage.RATED:
        results = EventResults(pk)
        outline = results.outline
        context["facts"] = [*_facts(outline.report), (gettext("Entrants"), len(outline.entrants))]
        context["provisional"] = results.provisional
        return render(request, "site/event.html", context | event_tables(results, request.GET))
    section = Section.objects.select_related("current").get(pk=pk)
    report = section.current.report if section.current else section.announcement
    facts = _facts(report) if report else []
    return render(request, "site/event.html", context | {"facts": facts})


@public_page
def working(request: HttpRequest, pk: int, no: int) -> HttpResponse:
    """Shows one entrant's working: as a page, or alone when a player's page fetches it."""
    shown = _event_or_404(pk)
    if shown.stage != Stage.RATED:
        raise Http404
    results = EventResults(pk)
    found = results.working_of(no)
    if found is None:
        raise Http404
    context = {
        "event": shown,
        "entrant": found.entrant,
        "working": found.explanation,
        "provisional": results.provisional,
    }
    template = "site/_working.html" if "HX-Request" in request.headers else "site/working.html"
    return render(request, template, context)


def _event_or_404(pk: int) -> PublicEvent:
    shown = public_event(pk)
    if shown is None:
        raise Http404
    return shown


def _facts(report: Report) -> list[tuple[object, str]]:
    facts: list[tuple[object, str]] = [
        (FACT_LABELS[fact], format_fact(report, fact)) for fact in PUBLIC_FACTS
    ]
    if report.minutes is not None:
        clock = {"minutes": report.minutes, "seconds": report.increment or 0}
        facts.append((gettext("Time control"), gettext("%(minutes)s min + %(seconds)s s") % clock))
    return [(label, value) for label, value in facts if value]
