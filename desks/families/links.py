"""The officer's page for one player's family: its links, and what guardians have declared."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from desks.families.cards import card_sheet
from desks.register.records import get_own_player
from families.access import working_links
from families.consent import declarations_for
from families.links import add_link, replace_links, revoke_links


@officer_page
def player_links(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    player = get_own_player(actor, number)
    if player.merged_into:
        return redirect("family_desk:player", player.merged_into.number)
    if "add" in request.POST:
        return card_sheet(request, [add_link(actor, number)], back=request.path)
    if "replace" in request.POST:
        return card_sheet(request, [replace_links(actor, number)], back=request.path)
    if "revoke" in request.POST:
        revoke_links(actor, number)
        messages.success(request, _("The family's links no longer work."))
        return redirect(request.path)
    context = {
        "player": player,
        "links": [family.link for family in working_links([player])],
        "declarations": declarations_for(player),
    }
    return render(request, "families/desk/player.html", context)
