"""Reviewing a tournament of several sections: approving them all, or returning one."""

import msgspec
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal, text
from common.http.sent_forms.replies import SuccessPage
from desks.officer.decision_forms import NEW_BREACH, reasons_form
from desks.officer.lookups import get_section
from desks.officer.review.waiting import WaitingSections
from ratings.approval.approving import DecidedVersion, approve_sections
from tournaments.access import REPORT_CHANGED
from tournaments.fees import fee_balance
from tournaments.models import Section
from tournaments.powers import obstacle_to_recording_fee
from tournaments.submissions.submitting import record_fee, return_submission


@officer_page
def tournament_review_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Shows the waiting sections of section `pk`'s tournament. The page is one form."""
    tournament = get_section(actor, pk).tournament
    waiting = WaitingSections(actor, tournament)
    refusal = None
    if request.POST:
        try:
            if request.POST.get("seen") != waiting.stamp or not waiting.sections:
                raise Refusal(REPORT_CHANGED)
            if "approve" in request.POST:
                messages.success(request, _approve_all(actor, waiting, request.POST))
                return redirect("officer:inbox")
            if "return" in request.POST:
                messages.success(request, _return_one(actor, waiting, request.POST))
            if "fee" in request.POST:
                _record_fee(actor, waiting, request.POST)
        except Refusal as cause:
            refusal = cause
        # A refused approval has been rolled back in the database, but not in these objects.
        waiting = WaitingSections(actor, tournament)
    if not waiting.sections:
        if refusal:
            messages.warning(request, _("This version is no longer awaiting approval."))
        return redirect("officer:review", pk)

    has_acted = not refusal and ("fee" in request.POST or "return" in request.POST)
    has_returned = has_acted and "return" in request.POST
    reasons = _reasons_form(waiting, request.POST or None)
    context = {
        "waiting": waiting,
        "first": waiting.assessments[0],
        "reasons": reasons,
        "waivers": [reasons[code] for code in waiting.to_waive],
        "has_separate_reasons": any(reasons[code].value() for code in waiting.to_waive),
        "refusal": refusal,
        "to_return": {} if has_returned else request.POST,
        **_fee_context(actor, waiting),
    }
    page = render_to_string("officer/review/tournament.html", context, request)
    return SuccessPage(page) if has_acted else HttpResponse(page)


def _reasons_form(waiting: WaitingSections, data: QueryDict | None) -> forms.Form:
    labels = {code: " ".join(map(str, found)) for code, found in waiting.to_waive.items()}
    return reasons_form(labels, data)


def _approve_all(actor: Actor, waiting: WaitingSections, data: QueryDict) -> str:
    form = _reasons_form(waiting, data)
    if not form.is_valid():
        raise Refusal(text("Please fix the marked fields."))
    if not set(data.get("breaches", "").split()).issuperset(waiting.breach_marks):
        raise Refusal(NEW_BREACH)
    reasons = dict(form.cleaned_data)
    waive = reasons.pop("waive")
    unexplained = [code for code, reason in reasons.items() if not (reason or waive)]
    if unexplained and not waiting.errors:
        # The action would list a shared breach once for each section.
        findings = [finding for code in unexplained for finding in waiting.to_waive[code]]
        raise Refusal(text("Approval needs a waiver, with a reason, for each of these."), findings)
    decided = [
        DecidedVersion(
            each.submission, msgspec.structs.replace(each.decisions, reasons=reasons, waive=waive)
        )
        for each in waiting.assessments
    ]
    approve_sections(actor, decided)
    values = {"event": waiting.tournament.name, "count": len(decided)}
    return _("Approved %(event)s. Sections: %(count)s.") % values


def _return_one(actor: Actor, waiting: WaitingSections, data: QueryDict) -> str:
    """Returns the chosen group, in each system that it counts for."""
    chosen = [each for each in waiting.versions if str(each.section.position) == data.get("group")]
    if not chosen:
        raise Refusal(text("Choose the section to return."))
    with transaction.atomic():
        for version in chosen:
            return_submission(actor, version, data.get("comment", ""))
    return _("Returned %(event)s to its arbiter.") % {"event": chosen[0].section.name}


def _section_with_fee(waiting: WaitingSections) -> Section | None:
    """Returns a section that still owes the fee or, failing that, one that has a fee."""
    charged = [section for section in waiting.sections if section.fee_due]
    return min(charged, key=lambda section: section.fee_paid, default=None)


def _record_fee(actor: Actor, waiting: WaitingSections, data: QueryDict) -> None:
    section = _section_with_fee(waiting) or waiting.sections[0]
    record_fee(actor, section, paid=data["fee"] == "paid", seen=data.get("outstanding"))


def _fee_context(actor: Actor, waiting: WaitingSections) -> dict[str, object]:
    section = _section_with_fee(waiting)
    if not (section and section.current):
        return {}
    return {
        "fee_section": section,
        "balance": fee_balance(section, section.current.report),
        "fee_obstacle": obstacle_to_recording_fee(actor, section.system),
    }
