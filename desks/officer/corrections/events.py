"""Correcting an approved event as a whole: replacing its report, or withdrawing it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import officer_page
from accounts.actors import Actor
from desks.officer.assessment import Assessment
from desks.officer.corrections.draft_edits import version_to_correct
from desks.officer.corrections.forms import ReasonForm, handle_correction_form
from desks.officer.decision_forms import DecisionForms
from desks.officer.lookups import get_section
from desks.officer.stamps import require_seen
from publication.corrections.events import approval_of
from publication.corrections.requests import Replace, Withdraw
from ratings.approval.review import default_decisions
from tournaments.comparison.versions import differences_from_last
from tournaments.display.crosstable import crosstable_of
from tournaments.fees import fee_balance
from tournaments.models import Section
from tournaments.powers import obstacle_to_deciding, obstacle_to_recording_fee, require_deciding
from tournaments.submissions.drafts import discard_draft


def get_approved_section(actor: Actor, pk: int) -> Section:
    """Returns the section with its approval, if it has one that the actor may correct."""
    section = get_section(actor, pk)
    require_deciding(actor, section)
    section.approval = approval_of(pk)
    return section


@officer_page
def event_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Shows an approved event, with the ways to correct it or who can."""
    section = get_section(actor, pk)
    section.approval = approval_of(pk)
    obstacle = obstacle_to_deciding(actor, section.system, section.level)
    version = section.current if obstacle else version_to_correct(section)
    assert version is not None
    assessment = Assessment(actor, version, default_decisions(version, section.approval))
    entrant_urls = {} if obstacle else {no: f"entries/{no}/" for no in assessment.names}
    distinct_reasons = dict.fromkeys(section.approval.reasons.values())
    overtaken = section.overtaken_draft()
    context = {
        "section": section,
        "assessment": assessment,
        "obstacle": obstacle,
        "balance": fee_balance(section, section.approval.submission.report),
        "fee_obstacle": obstacle_to_recording_fee(actor, section.system),
        "reasons": list(distinct_reasons),
        "has_draft": version != section.current,
        "unsent_edits": differences_from_last(actor, overtaken) if overtaken else None,
        "crosstable": crosstable_of(
            version.report, assessment.names, assessment.entry_ratings, entrant_urls
        ),
        "corrections": section.corrections.select_related("user").order_by("-pk"),
    }
    return render(request, "officer/corrections/event.html", context)


@officer_page
def replace_report(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Compares the open draft with the approved version, and asks to put it in its place.

    Earlier waivers still apply. A new breach needs its own.
    """
    section = get_approved_section(actor, pk)
    draft = version_to_correct(section)
    if draft == section.current:
        return redirect("officer:correct", pk)
    earlier_decisions = default_decisions(draft, section.approval)
    decision_forms = DecisionForms(actor, draft, earlier_decisions, request.POST or None)
    assessment = decision_forms.assessment

    def build_correction() -> Replace:
        decisions = decision_forms.confirmed_decisions()
        # Refuses here, before any job starts, if a reason is missing.
        terms = decisions.terms(draft.report)
        decisions.reasons_for(draft.section.traits, terms, assessment.findings)
        return Replace(submission=draft.pk, edits=draft.edits, decisions=decisions)

    # The page's other buttons keep the reason that was typed, but do not require one.
    data = request.POST if "preview" in request.POST else None
    return handle_correction_form(
        request,
        actor,
        form=ReasonForm(data, initial=request.POST.dict()),
        build_correction=build_correction,
        template="officer/corrections/replace.html",
        context={
            "section": section,
            "decision_forms": decision_forms,
            "assessment": assessment,
        },
    )


@officer_page
@require_POST
def discard(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Throws away the open draft of a correction."""
    draft = version_to_correct(get_approved_section(actor, pk))
    require_seen(draft, request.POST.get("seen"))
    discard_draft(actor, draft)
    return redirect("officer:correct", pk)


@officer_page
def withdraw(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    section = get_approved_section(actor, pk)
    return handle_correction_form(
        request,
        actor,
        form=ReasonForm(request.POST or None),
        build_correction=lambda: Withdraw(section=pk),
        template="officer/corrections/withdraw.html",
        context={"section": section},
    )
