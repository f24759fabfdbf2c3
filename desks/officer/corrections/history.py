"""The corrections that have been made."""

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import officer_page
from accounts.actors import Actor
from desks.officer.corrections.descriptions import describe_correction
from players.models import Player
from publication.corrections.requests import Merge, Unmerge, decode_request
from publication.models import Correction
from tournaments.access import sections_for

PAGE_SIZE = 20


@officer_page
def history_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    corrections = (
        _corrections_for(actor)
        .select_related("user")
        .prefetch_related("errata__revision__rating_list")
        .defer("before_json")
        .order_by("-pk")
    )
    page = Paginator(corrections, PAGE_SIZE).get_page(request.GET.get("page"))
    descriptions = {
        correction: describe_correction(actor, correction.request_json) for correction in page
    }
    context = {"page": page, "descriptions": descriptions}
    return render(request, "officer/corrections/history.html", context)


def _corrections_for(actor: Actor) -> QuerySet[Correction]:
    """Returns the corrections that the actor may see.

    One about a player has no section, so it goes by the authority of the officer who made it.
    A merge is also shown to the officers of either record.
    """
    of_sections = Q(section__in=sections_for(actor))
    of_players = Q(section=None) & actor.covering("user__authority__path")
    return Correction.objects.filter(of_sections | of_players | Q(pk__among=_own_merges(actor)))


def _own_merges(actor: Actor) -> list[int]:
    """Returns the ids of the merges that involve the actor's players, and of their undoings."""
    kinds = [Correction.Kind.MERGE, Correction.Kind.UNMERGE]
    stored = Correction.objects.filter(kind__in=kinds).values_list("pk", "request_json")
    requests = {pk: decode_request(request_json) for pk, request_json in stored}
    numbers = {
        pk: {each.keep, each.drop} for pk, each in requests.items() if isinstance(each, Merge)
    }
    for pk, request in requests.items():
        if isinstance(request, Unmerge):
            numbers[pk] = numbers[request.correction]
    involved = Player.objects.filter(number__among=set().union(*numbers.values()))
    own = set(involved.filter(actor.covering("home__path")).values_list("number", flat=True))
    return [pk for pk, pair in numbers.items() if pair & own]
