"""The page on which an officer settles a family's or a visitor's request."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Text
from desks.families.cards import card_sheet
from desks.refusals import refusal_as_message
from families.access import working_links
from families.models import FamilyRequest
from families.requests import (
    confirm_correction,
    decline_request,
    grant_link,
    likely_players,
    register_applicant,
    requests_for,
)
from players.models import Player


class LikelyPlayer(NamedTuple):
    player: Player
    evidence: list[Text]
    is_own: bool
    has_family: bool  # Someone has opened a link to this record.


@officer_page
def settle_request(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    asked = get_object_or_404(requests_for(actor), pk=pk)
    if request.method == "POST":
        with refusal_as_message(request):
            return _settle(request, actor, asked)
        asked.refresh_from_db()
    is_to_match = asked.is_visitors and not asked.closed_at
    context = {"asked": asked, "matches": _matches(actor, asked) if is_to_match else []}
    return render(request, "families/desk/request.html", context)


def _settle(request: HttpRequest, actor: Actor, asked: FamilyRequest) -> HttpResponse:
    inbox = reverse("officer:inbox")
    answer = request.POST.get("answer", "")
    if "register" in request.POST:
        return card_sheet(request, [register_applicant(actor, asked)], back=inbox, asked=asked)
    if "number" in request.POST:
        card = grant_link(actor, asked, request.POST["number"].strip())
        return card_sheet(request, [card], back=inbox, asked=asked)
    if "corrected" in request.POST:
        confirm_correction(actor, asked, answer)
    elif "decline" in request.POST:
        decline_request(actor, asked, answer)
    else:
        return redirect(request.path)
    messages.success(request, _("The request is settled."))
    return redirect(inbox)


def _matches(actor: Actor, asked: FamilyRequest) -> list[LikelyPlayer]:
    candidates = likely_players(actor, asked)
    own = [each.player for each in candidates if actor.covers(each.player.home.path)]
    in_use = {family.player for family in working_links(own) if family.link.opened_at}
    return [
        LikelyPlayer(player, evidence, is_own=player in own, has_family=player in in_use)
        for player, evidence in candidates
    ]
