"""Finding the event or the player to correct."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import officer_page
from accounts.actors import Actor
from common.spreadsheets.cells import to_half_width
from desks.officer.corrections.descriptions import describe_correction
from desks.officer.inbox.folders import sections_in_state
from players.models import Player
from players.search.searching import search_staff
from publication.corrections.inputs import approvals_of
from publication.corrections.jobs import RUNNING_STATES, awaits_confirmation
from publication.models import CorrectionJob
from tournaments.models import Section

PAGE_SIZE = 20
PLAYERS_SHOWN = 5
RECENT_JOBS = 20
LONGEST_ID = 9  # Digits.


@officer_page
def search_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    search = request.GET.get("q", "").strip()
    sections = sections_in_state(actor, Section.State.APPROVED).reverse()
    players: list[Player] = []
    if search:
        players = search_staff(search, size=PLAYERS_SHOWN, within=actor).players
        sections = sections.filter(_matching_sections(search, players))
    context = {
        "search": search,
        "players": players,
        "page": Paginator(sections, PAGE_SIZE).get_page(request.GET.get("page")),
        "jobs": {
            job: describe_correction(actor, job.request_json) for job in _unfinished_jobs(actor)
        },
    }
    return render(request, "officer/corrections/search.html", context)


def _matching_sections(search: str, players: list[Player]) -> Q:
    """Matches a section by its name, by its id, or by one of these players in it."""
    played_in: list[int] = []
    for player in players:
        played_in += approvals_of(player.pk).values_list("pk", flat=True)
    condition = Q(name__icontains=search) | Q(pk__among=played_in)
    digits = to_half_width(search)
    if digits.isdecimal() and len(digits) <= LONGEST_ID:
        condition |= Q(pk=int(digits))
    return condition


def _unfinished_jobs(actor: Actor) -> list[CorrectionJob]:
    """Returns the actor's running jobs, and the newest job if it awaits confirmation.

    An older preview counts as given up.
    """
    own_jobs = CorrectionJob.objects.filter(user=actor.user).defer("outcome_json")
    recent = list(own_jobs.order_by("-pk")[:RECENT_JOBS])
    unfinished = [job for job in recent if job.state in RUNNING_STATES]
    if recent and awaits_confirmation(recent[0]):
        unfinished.insert(0, recent[0])
    return unfinished
