"""The desk's first page, and announcing an event."""

from datetime import date

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Finding
from desks.arbiter.forms import AnnouncementForm
from desks.arbiter.pages import open_event
from desks.refusals import refusal_as_message
from rating_engine import RULEBOOKS
from ratings.engine_input import findings_of, terms_of
from tournaments.access import systems_of, tournaments_for
from tournaments.models import Submission, Tournament
from tournaments.report import Report
from tournaments.submissions.announcing import announce

State = Tournament.State
EVENTS_A_PAGE = 25


@desk_page
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    drafts = Submission.objects.filter(tournament=OuterRef("pk"), submitted_at=None)
    events = tournaments_for(actor).filter(arbiter=actor.user).annotate(has_draft=Exists(drafts))
    needs_work = Q(state__in=[State.ANNOUNCED, State.DRAFT, State.RETURNED]) | Q(
        state=State.SUBMITTED, has_draft=True
    )
    to_do = sorted(
        events.filter(needs_work),
        key=lambda each: (each.state != State.RETURNED, each.end or date.min),
    )
    others = Paginator(events.exclude(needs_work).order_by("-end", "-pk"), EVENTS_A_PAGE)
    return render(
        request,
        "arbiter/home.html",
        {"to_do": to_do, "page": others.get_page(request.GET.get("page"))},
    )


@desk_page
def announcement(request: HttpRequest, actor: Actor, pk: int | None = None) -> HttpResponse:
    event, systems = open_event(actor, pk).event if pk else None, systems_of(actor)
    system = (
        event.system
        if event
        else systems[0]
        if len(systems) == 1
        else request.GET.get("system", "")
    )
    if system not in systems:
        return render(request, "arbiter/announce.html", {"systems": systems})
    plan, players = (event.announcement, event.expected_players) if event else (None, None)
    form = AnnouncementForm(
        actor, RULEBOOKS[system], plan or Report(), players, request.POST or None
    )
    context = {"form": form, "system": system, "event": event}
    if form.is_valid():
        plan, players = Report(system=system, **form.facts()), form.cleaned_data["expected_players"]
        context |= {"checked": True, "conditions": unmet_conditions(plan, players)}
        if "check" not in request.POST:
            with refusal_as_message(request):
                event = announce(actor, plan, players, event)
                messages.success(request, _("The event is announced."))
                return redirect("arbiter:event", event.pk)
    return render(request, "arbiter/announce.html", context)


def unmet_conditions(plan: Report, players: int) -> list[Finding]:
    rulebook = RULEBOOKS[plan.system or ""]
    return findings_of(rulebook.check_terms(terms_of(plan, rulebook), players))
