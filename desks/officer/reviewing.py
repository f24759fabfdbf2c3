"""Reviewing one report, and approving several clean ones together."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal, concerning, text
from common.templatetags.office import day
from desks.officer.access import event_for, link_to, numbered_choice, require_seen, stamp_of
from desks.officer.assessment import Assessment
from desks.officer.deciding import Deciding, TermsForm
from desks.officer.trays import awaiting
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.explanations import explain_result
from tournaments.entrants.identifying import settle
from tournaments.models import Submission, Tournament
from tournaments.submissions.submitting import record_fee, return_submission

State = Tournament.State
TOGETHER = 20


@officer_page
def review(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """It is all one form, so whichever button is pressed, what was typed stays."""
    tournament = event_for(actor, pk)
    if tournament.state not in (State.SUBMITTED, State.RETURNED) or not (
        submission := tournament.current
    ):
        if request.POST:
            messages.warning(request, _("This version is no longer awaiting approval."))
        return redirect(
            "officer:correct" if tournament.state == State.APPROVED else "arbiter:event", pk
        )
    data, refusal = request.POST or None, None
    try:
        if data and (done := _act(actor, submission, data)):
            messages.success(request, done)
            return redirect("officer:inbox")
    except Refusal as cause:
        refusal = cause
    if data:  # A refused approval has been rolled back in the database, but not in these objects.
        tournament = event_for(actor, pk)
        submission = tournament.current or submission
    deciding = Deciding(actor, submission, Decisions.requested(submission.report), data)
    context = {
        "tournament": tournament,
        "deciding": deciding,
        "assessment": deciding.assessment,
        "is_waiting": tournament.state == State.SUBMITTED,
        "comment": request.POST.get("comment", ""),
        "refusal": refusal,
    }
    return render(request, "officer/review.html", context)


def _act(actor: Actor, submission: Submission, data: QueryDict) -> str | None:
    """Returns what to tell the officer, if that was the end of the review."""
    event = {"event": submission.tournament.name}
    if "approve" in data:
        approval = approve(
            actor, submission, Deciding(actor, submission, Decisions(), data).confirmed()
        )
        return _("Approved %(event)s, for the list of %(date)s.") % (
            event | {"date": day(approval.list_date)}
        )
    if "return" in data:
        require_seen(submission, data.get("seen"))
        return_submission(actor, submission, data.get("comment", ""))
        return _("Returned %(event)s to its arbiter.") % event
    if "settle" in data:
        require_seen(submission, data.get("seen"))
        no, number = numbered_choice(str(data["settle"]))
        settle(actor, submission, {no: link_to(number)})
    if "fee" in data:
        record_fee(actor, submission.tournament, paid=data["fee"] == "paid")
    return None


@officer_page
def working(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """One entrant's figures in the version `pk`, under the decisions in the address."""
    submission = get_object_or_404(Submission, pk=pk)
    tournament = submission.tournament = event_for(actor, submission.tournament_id)
    assessment = Assessment(actor, submission, TermsForm(submission, request.GET).decisions())
    results = (
        {str(no): result for no, result in assessment.review.results.items()}
        if assessment.review
        else {}
    )
    if not (result := results.get(request.GET.get("no", ""))):
        raise Http404
    context = {
        "tournament": tournament,
        "name": assessment.names[result.no],
        "working": explain_result(tournament.system, result, assessment.names),
    }
    return render(request, "officer/working.html", context)


@officer_page
def approve_together(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        _approve_chosen(request, actor)
        return redirect("officer:approve_together" if awaiting(actor).exists() else "officer:inbox")
    page = Paginator(awaiting(actor).select_related("current"), TOGETHER).get_page(
        request.GET.get("page")
    )
    assessments = [_as_requested(actor, tournament) for tournament in page]
    context = {
        "page": page,
        "clean": [each for each in assessments if each.is_clean],
        "others": [each for each in assessments if not each.is_clean],
    }
    return render(request, "officer/approve_together.html", context)


def _as_requested(actor: Actor, tournament: Tournament) -> Assessment:
    assert tournament.current is not None
    tournament.current.tournament = tournament
    return Assessment(actor, tournament.current, Decisions.requested(tournament.current.report))


def _approve_chosen(request: HttpRequest, actor: Actor) -> None:
    """Each by itself: one that has changed meanwhile does not hold up the others."""
    approved = 0
    for choice in request.POST.getlist("report")[:TOGETHER]:
        pk, stamp = numbered_choice(choice)
        tournament = event_for(actor, pk)
        try:
            with concerning(tournament.name):
                _approve_if_clean(actor, tournament, stamp)
            approved += 1
        except Refusal as refusal:
            messages.error(request, str(refusal))
    done = ngettext("Approved %(count)s report.", "Approved %(count)s reports.", approved) % {
        "count": approved
    }
    messages.add_message(request, messages.SUCCESS if approved else messages.WARNING, done)


def _approve_if_clean(actor: Actor, tournament: Tournament, stamp: str) -> None:
    if (
        tournament.state != State.SUBMITTED
        or not tournament.current
        or stamp_of(tournament.current) != stamp
    ):
        raise Refusal(text("This version is no longer awaiting approval."))
    assessment = _as_requested(actor, tournament)
    if (
        not assessment.is_clean
    ):  # The report before it may have registered a namesake, or been the same event.
        raise Refusal(
            text("It now needs a review of its own."), [*assessment.errors, *assessment.breaches]
        )
    approve(actor, assessment.submission, assessment.decisions)
