"""Approving several clean reports together."""

from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import after_a_blink, start_job
from common.findings import Refusal, refusals_about, text
from common.tasks.progress import report_progress
from desks.jobs import asked_job, progress_page
from desks.officer.inbox.folders import awaiting_approval
from desks.officer.lookups import get_section, split_choice
from desks.officer.review.waiting import WaitingSections
from ratings.approval.approving import DecidedVersion, approve_sections
from tournaments.models import Section
from tournaments.powers import require_deciding

PAGE_SIZE = 20


class ApprovedTogether(NamedTuple):
    approved: int
    refusals: list[str]


@officer_page
def approve_together(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        return _start_approving(request, actor)
    job = asked_job(request, actor, _approve_ticked)
    if job:
        return _say_outcome(request, actor, job.result())
    page = Paginator(awaiting_approval(actor), PAGE_SIZE).get_page(request.GET.get("page"))
    tournaments = [WaitingSections(actor, section.tournament) for section in page]
    context = {
        "page": page,
        "clean": [waiting for waiting in tournaments if waiting.sections and waiting.is_clean],
        "others": [waiting for waiting in tournaments if not waiting.is_clean],
    }
    return render(request, "officer/review/approve_together.html", context)


def _start_approving(request: HttpRequest, actor: Actor) -> HttpResponse:
    choices = request.POST.getlist("report")[:PAGE_SIZE]
    for choice in choices:  # A bad one gets its error page, which a job could not give.
        pk, _stamp = split_choice(choice)
        get_section(actor, pk)
    title = text("Approving the reports")
    job = after_a_blink(start_job(actor, _approve_ticked, choices, title=title, then=request.path))
    return _say_outcome(request, actor, job.result()) if job.is_done else progress_page(job)


def _approve_ticked(actor: Actor, choices: list[str]) -> ApprovedTogether:
    """Approves each tournament by itself, so that one that has changed holds up no other."""
    refusals = []
    for done, choice in enumerate(choices, 1):
        pk, stamp = split_choice(choice)
        section = get_section(actor, pk)
        try:
            with refusals_about(section.tournament.name):
                _approve_if_clean(actor, section, stamp)
        except Refusal as refusal:
            refusals.append(str(refusal))
        report_progress(done, len(choices))
    return ApprovedTogether(approved=len(choices) - len(refusals), refusals=refusals)


def _say_outcome(request: HttpRequest, actor: Actor, outcome: ApprovedTogether) -> HttpResponse:
    for refusal in outcome.refusals:
        messages.error(request, refusal)
    approved = outcome.approved
    message = ngettext("Approved %(count)s report.", "Approved %(count)s reports.", approved)
    level = messages.SUCCESS if approved else messages.WARNING
    messages.add_message(request, level, message % {"count": approved})
    if awaiting_approval(actor).exists():
        return redirect("officer:approve_together")
    return redirect("officer:inbox")


def _approve_if_clean(actor: Actor, section: Section, stamp: str) -> None:
    require_deciding(actor, section)
    waiting = WaitingSections(actor, section.tournament)
    if waiting.stamp != stamp:
        raise Refusal(text("This version is no longer awaiting approval."))
    # The report approved just before may have registered a namesake, or been the same event.
    if not waiting.is_clean:
        findings = [*waiting.errors, *waiting.breaches]
        raise Refusal(text("It now needs a review of its own."), findings)
    decided = [DecidedVersion(each.submission, each.decisions) for each in waiting.assessments]
    approve_sections(actor, decided)
