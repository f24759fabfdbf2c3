"""The page that announces an event, and checks beforehand whether it qualifies."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Finding
from desks.arbiter.forms import AnnouncementForm
from desks.arbiter.pages import open_event
from desks.refusals import refusal_as_message
from ratings.engine_input import findings_of, terms_of
from tournaments.access import systems_of
from tournaments.amendments import rulebook_on
from tournaments.report import Report
from tournaments.submissions.announcing import announce


@desk_page
def edit_announcement(request: HttpRequest, actor: Actor, pk: int | None = None) -> HttpResponse:
    """Announces a new event or, with `pk`, changes an announcement."""
    event = open_event(actor, pk).event if pk else None
    systems = systems_of(actor)
    if event:
        system = event.system
    elif len(systems) == 1:
        system = systems[0]
    else:
        system = request.GET.get("system", "")
    if system not in systems:
        return render(request, "arbiter/announce.html", {"systems": systems})

    rulebook = event.rulebook if event else rulebook_on(system, None)
    form = AnnouncementForm(actor, rulebook, event, request.POST or None)
    context = {"form": form, "system": system, "event": event}
    if form.is_valid():
        plan = Report(system=system, **form.facts())
        expected_players = form.cleaned_data["expected_players"]
        context |= {"checked": True, "conditions": unmet_conditions(plan, expected_players)}
        if "check" not in request.POST:
            with refusal_as_message(request):
                event = announce(actor, plan, expected_players, event)
                messages.success(request, _("The event is announced."))
                return redirect("arbiter:event", event.pk)
    return render(request, "arbiter/announce.html", context)


def unmet_conditions(plan: Report, players: int) -> list[Finding]:
    """Returns the regulation's conditions that an event of this plan and size would not meet."""
    rulebook = rulebook_on(plan.system or "", plan.start)
    return findings_of(rulebook.check_terms(terms_of(plan, rulebook), players))
