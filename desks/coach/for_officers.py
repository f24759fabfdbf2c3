"""An officer's pages about rosters: who coaches each, and who is on it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from desks.refusals import refusal_as_message, refusal_shown_on
from desks.register.forms import NumbersForm
from players.privacy.disclosure import keeps_record, seen_by
from players.register import own_players
from players.rosters.editing import add_to_roster, remove_from_roster
from players.rosters.officers import likely_members, rosters_under
from players.rosters.reading import CoachedRoster, players_on, rosters_with

PAGE_SIZE = 100


@officer_page
def list_rosters(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = Paginator(rosters_under(actor), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "register/rosters.html", {"page": page})


@officer_page
def edit_roster(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    """Shows a roster, adds the players who are ticked or pasted, or takes one off."""
    coached = _roster_or_404(rosters_under(actor), key)
    roster = coached.roster
    if "remove" in request.POST:
        _remove(request, actor, coached, request.POST["remove"])
        return redirect(request.get_full_path())
    form = NumbersForm(actor, request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form, "numbers"):
            count = add_to_roster(actor, roster, form.cleaned_data["numbers"])
            messages.success(request, _("Added to the roster: %(count)s") % {"count": count})
            return redirect(request.path)
    players = players_on(roster).order_by("number")
    page = Paginator(players, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "roster": roster,
        "coaches": coached.coaches,
        "form": form,
        "likely": likely_members(actor, roster),
        "page": page,
        "members": [
            {"player": seen_by(actor, player), "is_own": keeps_record(actor, player)}
            for player in page
        ],
    }
    return render(request, "register/roster.html", context)


@officer_page
def player_rosters(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    """Shows the rosters that one of the officer's players is on, wherever they are, or ends one."""
    player = get_object_or_404(own_players(actor), number=number)
    rosters = rosters_with(player)
    if "roster" in request.POST:
        _remove(request, actor, _roster_or_404(rosters, request.POST["roster"]), number)
        return redirect(request.path)
    return render(request, "register/player_rosters.html", {"player": player, "rosters": rosters})


def _remove(request: HttpRequest, actor: Actor, coached: CoachedRoster, number: str) -> None:
    with refusal_as_message(request):
        remove_from_roster(actor, coached.roster, number)
        messages.success(request, _("%(id)s was taken off the roster.") % {"id": number})


def _roster_or_404(rosters: list[CoachedRoster], key: str) -> CoachedRoster:
    for coached in rosters:
        if coached.roster.key == key:
            return coached
    raise Http404
