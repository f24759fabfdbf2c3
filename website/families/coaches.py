"""The family's page that shows which coaches can see the player, and joins or leaves a roster."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.findings import Refusal
from families.access import Family, working_links
from families.rosters import join_roster, leave_roster, rosters_open_to
from players.rosters.reading import rosters_with
from website.families.gate import family_page, render_for


@family_page
def choose_coaches(request: HttpRequest, family: Family) -> HttpResponse:
    refusal = None
    if "leave" in request.POST:
        leave_roster(family, request.POST["leave"])
        return redirect(f"{request.path}?saved")
    if "join" in request.POST:
        try:
            join_roster(family, request.POST["join"])
            return redirect(f"{request.path}?saved")
        except Refusal as refused:
            refusal = refused
    joined = rosters_with(family.player)
    keys = {each.roster.key for each in joined}
    return render_for(
        request,
        family,
        "coaches",
        refusal=refusal,
        joined=joined,
        offered=[each for each in rosters_open_to(family.player) if each.roster.key not in keys],
        has_coachs_card=any(each.link.by_coach for each in working_links([family.player])),
    )
