"""Finding what to correct, and the corrections that have been made."""

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import officer_page
from accounts.actors import Actor
from common.spreadsheets.cells import narrow
from desks.officer.corrections.describing import describe
from desks.officer.trays import events_in
from players.search.finding import search_staff
from publication.corrections.inputs import approvals_of
from publication.corrections.jobs import RUNNING
from publication.corrections.requests import decode_request
from publication.models import Correction, CorrectionJob
from tournaments.access import tournaments_for
from tournaments.models import Tournament

PAGE_SIZE = 20
PLAYERS_SHOWN = 5


@officer_page
def find(request: HttpRequest, actor: Actor) -> HttpResponse:
    search = request.GET.get("q", "").strip()
    events = events_in(actor, Tournament.State.APPROVED).reverse()
    players = search_staff(search, size=PLAYERS_SHOWN, within=actor).players if search else []
    if search:
        wanted = Q(name__icontains=search)
        if (digits := narrow(search)).isdecimal() and len(digits) < 10:
            wanted |= Q(pk=int(digits))
        theirs = [
            pk for player in players for pk in approvals_of(player.pk).values_list("pk", flat=True)
        ]
        events = events.filter(wanted | Q(pk__among=theirs))
    context = {
        "search": search,
        "players": players,
        "page": Paginator(events, PAGE_SIZE).get_page(request.GET.get("page")),
        "jobs": [
            (job, describe(decode_request(job.request_json))) for job in _unfinished_jobs(actor)
        ],
    }
    return render(request, "officer/corrections/find.html", context)


def _unfinished_jobs(actor: Actor) -> list[CorrectionJob]:
    """Those that are running, and the last one if it awaits confirmation. An older preview has been given up."""
    own = list(
        CorrectionJob.objects.filter(user=actor.user)
        .defer("outcome_json")
        .order_by("-pk")[:PAGE_SIZE]
    )
    return [
        job
        for job in own
        if job.state in RUNNING or (job == own[0] and job.state == job.State.PREVIEWED)
    ]


@officer_page
def history(request: HttpRequest, actor: Actor) -> HttpResponse:
    made = _corrections_for(actor).select_related("user").defer("before_json").order_by("-pk")
    made = made.prefetch_related("errata__revision__rating_list")
    page = Paginator(made, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(correction, describe(decode_request(correction.request_json))) for correction in page]
    return render(request, "officer/corrections/history.html", {"page": page, "rows": rows})


def _corrections_for(actor: Actor) -> QuerySet[Correction]:
    """One that is about a player belongs to no event, so it goes by the authority of the officer who made it."""
    of_players = Q(tournament=None) & actor.covering("user__authority__path")
    return Correction.objects.filter(Q(tournament__in=tournaments_for(actor)) | of_players)
