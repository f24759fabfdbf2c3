"""The one page on which every correction is previewed, confirmed and followed to its errata."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal
from desks.officer.corrections.describing import describe
from desks.officer.corrections.starting import answers_for
from players.models import Player
from publication.corrections import jobs
from publication.corrections.outcomes import CorrectionOutcome, PendingChange
from publication.corrections.requests import decode_request
from publication.models import CorrectionJob
from tournaments.models import Tournament

PAGE_SIZE = 100


@officer_page
def job_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    job = get_object_or_404(CorrectionJob, pk=pk)
    if job.user != actor.user:
        raise PermissionDenied
    if request.method == "POST":
        try:
            jobs.confirm_job(actor, job, request.POST.get("seen", ""))
        except Refusal as refusal:
            if job.state == job.State.PREVIEWED:  # Otherwise the button was only pressed twice.
                messages.error(request, str(refusal))
        return redirect("officer:job", pk)
    context = {
        "job": job,
        "is_running": job.state in jobs.RUNNING,
        "progress": jobs.progress_of(job),
    }
    if "HX-Request" in request.headers:
        running = render(request, "officer/corrections/_progress.html", context)
        return running if context["is_running"] else HttpResponseClientRefresh()
    context |= {
        "description": describe(decode_request(job.request_json)),
        "refusal": jobs.refusal_of(job),
    }
    context["answers"] = answers_for(request, pk)
    if job.state in (job.State.PREVIEWED, job.State.APPLIED) and (outcome := jobs.outcome_of(job)):
        context |= {"outcome": outcome} | _page_of(outcome, request.GET.get("page"))
    return render(request, "officer/corrections/job.html", context)


def _page_of(outcome: CorrectionOutcome, number: str | None) -> dict[str, Any]:
    """The lists' entries and then the pending changes, paged as one run of rows."""
    rows: list[tuple[Any, ...]] = [
        (change, *entry) for change in outcome.lists for entry in change.entries
    ]
    page = Paginator([*rows, *outcome.pending], PAGE_SIZE).get_page(number)
    entries = [row for row in page if not isinstance(row, PendingChange)]
    pending = [row for row in page if isinstance(row, PendingChange)]
    events = Tournament.objects.in_bulk({row.tournament for row in pending})
    players = Player.objects.filter(
        number__among={player for _where, player, _before, _after in page}
    )
    # A newcomer joins the register only when the correction is confirmed.
    names = defaultdict(lambda: _("A newcomer"), players.values_list("number", "name"))
    return {
        "page": page,
        "entries": [
            (change, player, names[player], before, after)
            for change, player, before, after in entries
        ],
        "pending": [
            (events[event], player, names[player], before, after)
            for event, player, before, after in pending
        ],
    }
