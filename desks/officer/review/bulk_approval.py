"""Approving several clean reports together."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal, refusals_about, text
from desks.officer.assessment import Assessment
from desks.officer.inbox.folders import awaiting_approval
from desks.officer.lookups import get_section, split_choice
from desks.officer.stamps import stamp_of
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from tournaments.models import Section

PAGE_SIZE = 20


@officer_page
def approve_together(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        _approve_ticked(request, actor)
        if awaiting_approval(actor).exists():
            return redirect("officer:approve_together")
        return redirect("officer:inbox")
    waiting = awaiting_approval(actor).select_related("current")
    page = Paginator(waiting, PAGE_SIZE).get_page(request.GET.get("page"))
    assessments = [_assess_as_requested(actor, section) for section in page]
    context = {
        "page": page,
        "clean": [assessment for assessment in assessments if assessment.is_clean],
        "others": [assessment for assessment in assessments if not assessment.is_clean],
    }
    return render(request, "officer/review/approve_together.html", context)


def _assess_as_requested(actor: Actor, section: Section) -> Assessment:
    """Assesses the current version, under the decisions that its arbiter asks for."""
    submission = section.current
    assert submission is not None
    submission.section = section
    return Assessment(actor, submission, Decisions.requested(submission.report))


def _approve_ticked(request: HttpRequest, actor: Actor) -> None:
    """Approves each report by itself, so that one that has changed does not hold up the others."""
    approved = 0
    for choice in request.POST.getlist("report")[:PAGE_SIZE]:
        pk, stamp = split_choice(choice)
        section = get_section(actor, pk)
        try:
            with refusals_about(section.name):
                _approve_if_clean(actor, section, stamp)
            approved += 1
        except Refusal as refusal:
            messages.error(request, str(refusal))
    message = ngettext("Approved %(count)s report.", "Approved %(count)s reports.", approved)
    level = messages.SUCCESS if approved else messages.WARNING
    messages.add_message(request, level, message % {"count": approved})


def _approve_if_clean(actor: Actor, section: Section, stamp: str) -> None:
    is_waiting = section.state == Section.State.SUBMITTED
    is_as_seen = section.current and stamp_of(section.current) == stamp
    if not (is_waiting and is_as_seen):
        raise Refusal(text("This version is no longer awaiting approval."))
    # The report approved just before may have registered a namesake, or been the same event.
    assessment = _assess_as_requested(actor, section)
    if not assessment.is_clean:
        findings = [*assessment.errors, *assessment.breaches]
        raise Refusal(text("It now needs a review of its own."), findings)
    approve(actor, assessment.submission, assessment.decisions)
