"""The one page on which every correction is previewed, confirmed and followed to its errata."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import after_a_blink
from common.findings import Refusal
from desks.jobs import show_progress
from desks.officer.amendments.effects import preview_context
from desks.officer.corrections.descriptions import describe_correction
from desks.officer.corrections.forms import return_address, saved_answers
from desks.refusals import refusal_as_message
from players.models import Player
from players.privacy.consent_log import consent_sentence
from players.privacy.disclosure import seen_by
from publication.corrections import jobs
from publication.corrections.outcomes import ListChange
from publication.corrections.overviews import OutcomeOverview
from publication.corrections.requests import Amend, Annul, Suspend, decode_request
from publication.models import CorrectionJob
from tournaments.models import Section

PAGE_SIZE = 100


class ListedChange(NamedTuple):
    """How one entry on a list changes."""

    rating_list: ListChange
    player: str  # The player's number.
    before: object
    after: object


@officer_page
def job_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    job = get_object_or_404(CorrectionJob.objects.defer("outcome_json"), pk=pk)
    if job.user != actor.user:
        raise PermissionDenied
    if request.method == "POST":
        if "discard" in request.POST:
            with refusal_as_message(request):
                jobs.discard_job(actor, job)
        else:
            _confirm(request, actor, job)
        return redirect("officer:job", pk)
    work = jobs.work_on(job) if job.state in jobs.RUNNING_STATES else None
    if work and "HX-Request" not in request.headers:
        work = after_a_blink(work)
        job.refresh_from_db()
    description = describe_correction(actor, job.request_json)
    if job.state in jobs.RUNNING_STATES:
        return show_progress(request, work, description.sentence)
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    context: dict[str, Any] = {"job": job, "description": description}
    context["refusal"] = jobs.refusal_of(job)
    context["answers"] = saved_answers(request, pk)
    context["return_address"] = return_address(request, pk)
    is_finished = job.state in (job.State.PREVIEWED, job.State.APPLIED)
    outcome = jobs.overview_of(job) if is_finished else None
    if outcome:
        context["outcome"] = outcome
        context["consents"] = [consent_sentence(*consent) for consent in outcome.consents]
        asked = decode_request(job.request_json)
        context["is_suspension"] = isinstance(asked, Suspend)
        context["is_annulment"] = isinstance(asked, Annul)
        if isinstance(asked, Amend):
            context |= preview_context(request, actor, asked, outcome)
        if "effect" not in context:
            context |= _paginate_changes(actor, outcome, request.GET.get("page"))
    return render(request, "officer/corrections/job.html", context)


def _confirm(request: HttpRequest, actor: Actor, job: CorrectionJob) -> None:
    try:
        jobs.confirm_job(actor, job, request.POST.get("seen", ""))
    except Refusal as refusal:
        if job.state == job.State.PREVIEWED:  # Otherwise the button was only pressed twice.
            messages.error(request, str(refusal))


def _paginate_changes(
    actor: Actor, outcome: OutcomeOverview, page_number: str | None
) -> dict[str, Any]:
    """Returns the context for one page of changes: those on lists, then pending ones."""
    lists = [*outcome.lists, *outcome.coming]
    count = sum(len(rating_list.entries) for rating_list in lists) + len(outcome.pending)
    page = Paginator(range(count), PAGE_SIZE).get_page(page_number)
    to_skip = (page.number - 1) * PAGE_SIZE
    listed: list[ListedChange] = []
    for rating_list in lists:
        room = PAGE_SIZE - len(listed)
        entries = rating_list.entries[to_skip : to_skip + room]
        listed += [
            ListedChange(rating_list, entry.player, entry.before, entry.after) for entry in entries
        ]
        to_skip = max(0, to_skip - len(rating_list.entries))
    pending = outcome.pending[to_skip : to_skip + PAGE_SIZE - len(listed)]

    sections = Section.objects.in_bulk({change.section for change in pending})
    numbers = {change.player for change in listed} | {change.player for change in pending}
    players = Player.objects.filter(number__among=numbers)
    # A newcomer joins the register only when the correction is confirmed.
    names = defaultdict(lambda: _("A newcomer"))
    for record in players.select_related("home"):
        names[record.number] = seen_by(actor, record).name
    return {
        "page": page,
        "listed_rows": [{"change": change, "name": names[change.player]} for change in listed],
        "pending_rows": [
            {
                "change": change,
                "name": names[change.player],
                "section": sections[change.section],
            }
            for change in pending
        ],
    }
