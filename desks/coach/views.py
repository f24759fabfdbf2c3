"""A coach's pages: the roster, its workbook, and taking a player off it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access import coach_page, user_of
from accounts.actors import Actor
from common.http.errors import error_page
from common.spreadsheets.writing import XLSX_TYPE, file_name
from desks.coach.pupils import Pupil, pupils_on
from desks.coach.workbook import roster_workbook
from desks.refusals import refusal_as_message
from players.rosters.editing import remove_from_roster
from players.rosters.reading import ClubRoster, players_on, roster_of

PAGE_SIZE = 100


class RosterTab(NamedTuple):
    label: Any
    includes: Callable[[Pupil], bool]


TABS = {
    "all": RosterTab(_("All"), lambda pupil: True),
    "pending": RosterTab(_("Pending changes"), lambda pupil: pupil.has_pending),
    "lapsing": RosterTab(_("Lapsing soon"), lambda pupil: pupil.lapses_soon),
    "consent": RosterTab(_("No consent yet"), lambda pupil: pupil.lacks_consent),
}


@coach_page
def show_roster(request: HttpRequest, actor: Actor) -> HttpResponse:
    roster = _own_roster(actor)
    everyone = pupils_on(roster)
    query = request.GET.get("q", "").strip()
    sought = query.casefold()
    found = [each for each in everyone if sought in f"{each.number} {each.name}".casefold()]
    chosen = request.GET.get("show", "")
    if chosen not in TABS:
        chosen = "all"
    shown = list(filter(TABS[chosen].includes, found))
    context = {
        "roster": roster,
        "is_empty": not everyone,
        "query": query,
        "chosen": chosen,
        "tabs": [
            {"key": key, "label": tab.label, "count": sum(map(tab.includes, found))}
            for key, tab in TABS.items()
        ],
        "page": Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "coach/roster.html", context)


@coach_page
def download_roster(request: HttpRequest, actor: Actor) -> HttpResponse:
    roster = _own_roster(actor)
    name = file_name(f"{roster.club.name}-{timezone.localdate()}", "xlsx")
    response = HttpResponse(roster_workbook(roster.club.name, pupils_on(roster)), XLSX_TYPE)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@coach_page
def remove_pupil(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    """Asks first, since a coach cannot put the player back."""
    roster = _own_roster(actor)
    player = players_on(roster).filter(number=number).first()
    if player is None:  # As after Back.
        advice = gettext("%(id)s is not on this roster.") % {"id": number}
        return error_page(request, 404, gettext("Roster"), advice)
    if request.method != "POST":
        return render(request, "coach/remove.html", {"player": player, "roster": roster})
    with refusal_as_message(request):
        remove_from_roster(actor, roster, number)
        messages.success(request, gettext("%(id)s was taken off the roster.") % {"id": number})
    return redirect("coach:roster")


def _own_roster(actor: Actor) -> ClubRoster:
    roster = roster_of(user_of(actor))
    if roster is None:
        raise Http404
    return roster
