"""Reviewing one report: approving it, or returning it to its arbiter."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal
from common.http.sent_forms.replies import SuccessPage
from common.templatetags.office import day
from desks.officer.assessment import Assessment
from desks.officer.decision_forms import DecisionForms, TermsForm
from desks.officer.lookups import get_section, link_to_player, split_choice
from desks.officer.stamps import require_seen
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.explanations import explain_result
from tournaments.access import sections_of
from tournaments.entrants.identifying import identify_entrants, restore_newcomer
from tournaments.fees import fee_balance
from tournaments.models import Section, Submission
from tournaments.powers import (
    beyond_powers,
    may_decide,
    obstacle_in_system,
    obstacle_to_recording_fee,
    require_deciding,
)
from tournaments.submissions.submitting import record_fee, return_submission

State = Section.State
# These act, and leave the officer on the page.
STAYING_BUTTONS = {"identify", "restore", "fee"}


@officer_page
def review_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Shows a report to decide on. The page is one form, so no button loses what was typed."""
    section = get_section(actor, pk)
    submission = section.current
    if not submission or section.state not in (State.SUBMITTED, State.RETURNED):
        return _leave_review(request, section)
    refusal = None
    if request.POST:
        try:
            closing_message = _handle_button(actor, submission, request.POST)
            if closing_message:
                messages.success(request, closing_message)
                if _others_wait(actor, section):
                    return redirect("officer:review_tournament", pk)
                return redirect("officer:inbox")
        except Refusal as cause:
            refusal = cause
        # A refused approval has been rolled back in the database, but not in these objects.
        section = get_section(actor, pk)
        submission = section.current or submission
    requested = Decisions.requested(submission.report)
    decision_forms = DecisionForms(actor, submission, requested, request.POST or None)
    context = {
        "section": section,
        "others_wait": _others_wait(actor, section),
        "decision_forms": decision_forms,
        "assessment": decision_forms.assessment,
        "is_waiting": section.state == State.SUBMITTED,
        "is_deciding": submission.awaits_approval and may_decide(actor, section),
        "may_return": not obstacle_in_system(actor, section.system),
        "balance": fee_balance(section, submission.report),
        "fee_obstacle": obstacle_to_recording_fee(actor, section.system),
        "comment": request.POST.get("comment", ""),
        "refusal": refusal,
    }
    page = render_to_string("officer/review/review.html", context, request)
    has_acted = not refusal and not STAYING_BUTTONS.isdisjoint(request.POST)
    return SuccessPage(page) if has_acted else HttpResponse(page)


def _others_wait(actor: Actor, section: Section) -> bool:
    """Says whether the officer has other sections of this tournament to approve."""
    others = sections_of(actor, section.tournament).exclude(pk=section.pk)
    return others.filter(state=State.SUBMITTED).exclude(beyond_powers(actor)).exists()


def _leave_review(request: HttpRequest, section: Section) -> HttpResponse:
    """Redirects to the right page for a section that has no report to review."""
    if request.POST:
        messages.warning(request, _("This version is no longer awaiting approval."))
    if section.state == State.APPROVED:
        return redirect("officer:correct", section.pk)
    return redirect("arbiter:event", section.pk)


def _handle_button(actor: Actor, submission: Submission, data: QueryDict) -> str | None:
    """Does what the pressed button asks. Returns a message if that ends the review."""
    name = submission.section.name
    if "approve" in data:
        require_deciding(actor, submission.section)
        decisions = DecisionForms(actor, submission, Decisions(), data).confirmed_decisions()
        approval = approve(actor, submission, decisions)
        values = {"event": name, "date": day(approval.list_date)}
        return _("Approved %(event)s, for the list of %(date)s.") % values
    if "return" in data:
        require_seen(submission, data.get("seen"))
        return_submission(actor, submission, data.get("comment", ""))
        return _("Returned %(event)s to its arbiter.") % {"event": name}
    if "identify" in data:
        require_seen(submission, data.get("seen"))
        no, player_number = split_choice(str(data["identify"]))
        identify_entrants(actor, submission, {no: link_to_player(player_number)})
    if "restore" in data:
        require_seen(submission, data.get("seen"))
        no, _kind = split_choice(str(data["restore"]))
        restore_newcomer(actor, submission, no)
    if "fee" in data:
        paid = data["fee"] == "paid"
        record_fee(actor, submission.section, paid=paid, seen=data.get("outstanding"))
    return None


@officer_page
def working_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Explains one entrant's figures in submission `pk`, under the decisions in the address."""
    submission = get_object_or_404(Submission, pk=pk)
    section = get_section(actor, submission.section_id)
    submission.section = section
    decisions = TermsForm(submission, request.GET).decisions()
    assessment = Assessment(actor, submission, decisions)
    if not assessment.review:
        raise Http404
    results = {str(no): result for no, result in assessment.review.results.items()}
    result = results.get(request.GET.get("no", ""))
    if result is None:
        raise Http404
    context = {
        "section": section,
        "name": assessment.names[result.no],
        "working": explain_result(
            submission.rulebook, result, assessment.names, start=submission.report.start
        ),
    }
    return render(request, "officer/review/working.html", context)
