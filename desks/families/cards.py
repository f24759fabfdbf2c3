"""Prints families' cards for a coach's roster, a club or a tournament's newcomers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.access import account_page
from accounts.actors import Actor
from common.http.addresses import site_address
from common.http.sent_forms.replies import SuccessPage
from families.access import working_links
from families.links import FamilyCard, players_to_print_for, print_cards
from families.newcomers import newcomers_of
from players.clubs.members import members_of
from players.models import Club, Player

MOST_CARDS = 400  # Each QR code takes about 10 ms to draw.


class CardChoice(NamedTuple):
    player: Player
    is_printed: bool
    is_in_use: bool


@account_page
def choose_cards(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Lists the players, with those who have no card yet ticked, and prints the ticked ones."""
    players = list(_players_meant(actor, request.GET).order_by("number"))
    if request.method == "POST":
        numbers = request.POST.getlist("numbers")
        if 0 < len(numbers) <= MOST_CARDS:
            cards = print_cards(actor, numbers)
            left_out = len(set(numbers)) - len(cards)
            return card_sheet(request, cards, back=request.get_full_path(), left_out=left_out)
        messages.error(request, _("Tick between 1 and %(most)s players.") % {"most": MOST_CARDS})
    families = working_links(players)
    printed = {family.player for family in families}
    in_use = {family.player for family in families if family.link.opened_at}
    context = {
        "choices": [CardChoice(each, each in printed, each in in_use) for each in players],
        "ticked": set([each for each in players if each not in printed][:MOST_CARDS]),
        "is_coach": actor.is_coach,
    }
    return render(request, "families/desk/choose_cards.html", context)


def _players_meant(actor: Actor, query: QueryDict) -> QuerySet[Player]:
    own = players_to_print_for(actor)
    if actor.is_coach:
        return own
    if "club" in query:
        club = get_object_or_404(Club, pk=_read_id(query, "club"))
        return own.filter(pk__among=[member.player.pk for member in members_of(club)])
    return own.filter(pk__among=newcomers_of(_read_id(query, "tournament")))


def _read_id(query: QueryDict, name: str) -> int:
    typed = query.get(name, "")
    if not typed.isdecimal() or len(typed) > 9:
        raise Http404
    return int(typed)


def card_sheet(request: HttpRequest, cards: Sequence[FamilyCard], **context: Any) -> SuccessPage:
    """Returns the one page on which new links can be read."""
    site = site_address(request)
    context["cards"] = [{"player": card.player, "address": site + card.path} for card in cards]
    return SuccessPage(render_to_string("families/desk/cards.html", context, request))
