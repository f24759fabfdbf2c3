"""An event's own page: its state, what its report would do, and signing and submitting it."""

from collections import Counter
from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import desk_page
from accounts.actors import Actor
from desks.arbiter.announcing import unmet_conditions
from desks.arbiter.forms import EventFactsForm
from desks.arbiter.pages import OpenEvent, open_event, open_new_version
from desks.arbiter.paperwork.attachments import attach_posted_rules
from desks.arbiter.preview import SubmissionPreview, preview_of
from desks.refusals import refusal_as_message
from ratings.explanations import explain_result
from tournaments.comparison.versions import differences_from_last
from tournaments.display.crosstable import crosstable_of
from tournaments.display.facts import FACT_LABELS, stated_facts
from tournaments.display.rating_changes import change_rows
from tournaments.models import Section, Submission
from tournaments.submissions import submitting
from tournaments.submissions.drafts import discard_draft, edit_draft, twin_drafts
from tournaments.submissions.whole import open_drafts
from tournaments.validation.submission_findings import missing_fact_names

MAX_REASON_LENGTH = 500


@desk_page
def event_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    if opened.latest:
        return _report_page(request, opened, opened.requested_version(request))
    plan = opened.event.announcement
    assert plan is not None
    conditions = unmet_conditions(plan, opened.event.expected_players or 0)
    return opened.render(request, "announced", facts=stated_facts(plan), conditions=conditions)


@desk_page
def save_facts(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Saves the facts, signatures and any file of rules, and submits if that button was pressed."""
    opened = open_event(actor, pk)
    if request.method == "POST":
        has_rules = "attach" in request.POST or "rules" in request.FILES
        are_rules_refused = has_rules and not attach_posted_rules(request, actor, opened.event)
        with refusal_as_message(request):
            draft = opened.require_unchanged(request)
            form = EventFactsForm(actor, [draft.rulebook], draft.report, request.POST)
            if not form.is_valid():
                return _report_page(request, opened, draft, form)
            edit_draft(actor, draft, **form.facts())
            if are_rules_refused:
                return redirect("arbiter:event", pk)
            if "correct" in request.POST:
                return redirect("officer:replace", pk)
            if "submit" not in request.POST:
                messages.success(request, _("Saved."))
            elif is_ready_to_submit(request, [preview_of(actor, draft)]):
                submitting.submit(actor, draft)
                messages.success(request, _("The report is submitted."))
            if "to_tournament" in request.POST:
                return redirect("arbiter:tournament", opened.event.tournament_id)
    return redirect("arbiter:event", pk)


def is_ready_to_submit(request: HttpRequest, previews: Sequence[SubmissionPreview]) -> bool:
    """Says whether the drafts have no error and no unseen breach. If not, it tells the user."""
    breaches = {breach for preview in previews for breach in preview.breaches_to_confirm}
    unseen_breaches = breaches - set(request.POST.getlist("breaches_seen"))
    has_errors = not all(preview.can_be_submitted for preview in previews)
    if has_errors:
        message = _("Saved, but not submitted: see below for what is missing or wrong.")
        messages.error(request, message)
    elif unseen_breaches:
        message = _(
            "Saved, but not yet submitted: these details breach the regulation. "
            "Fix them, or submit again."
        )
        messages.warning(request, message)
    return not has_errors and not unseen_breaches


def _submits_alone(opened: OpenEvent) -> bool:
    """Says whether the draft goes in by itself. A tournament's first versions go in together."""
    if opened.event.current:
        return not twin_drafts(opened.actor, opened.draft)
    return len(open_drafts(opened.actor, opened.event.tournament)) < 2


def _report_page(
    request: HttpRequest,
    opened: OpenEvent,
    submission: Submission,
    form: EventFactsForm | None = None,
) -> HttpResponse:
    event = opened.event
    report = submission.report
    preview = preview_of(opened.actor, submission)
    if submission == opened.draft and form is None:
        form = EventFactsForm(opened.actor, [event.rulebook_for(report)], report)
    kind_counts = Counter(identity.kind for identity in preview.identities.values())
    sent_versions = event.submissions.exclude(submitted_at=None).order_by("-version")
    return opened.render(
        request,
        "event",
        submission=submission,
        preview=preview,
        form=form,
        unidentified_count=preview.unidentified_count,
        submits_alone=_submits_alone(opened),
        newcomer_count=kind_counts["newcomer"],
        facts=stated_facts(report),
        missing_facts=[FACT_LABELS[fact] for fact in missing_fact_names(report)],
        for_fmjd=event.traits.takes_fmjd_ratings,
        crosstable=crosstable_of(report, preview.names, preview.ratings),
        changes=change_rows(
            report, preview.results, preview.names, working_urls=preview.working_urls
        ),
        differences=differences_from_last(opened.actor, submission),
        versions=sent_versions.values("version", "submitted_at"),
    )


@desk_page
def working_page(request: HttpRequest, actor: Actor, pk: int, no: int) -> HttpResponse:
    """Shows how one entrant's rating change is worked out."""
    opened = open_event(actor, pk)
    preview = preview_of(actor, opened.requested_version(request))
    if no not in preview.results:
        raise Http404
    submission = preview.submission
    explanation = explain_result(
        submission.rulebook, preview.results[no], preview.names, start=submission.report.start
    )
    return opened.render(request, "working", name=preview.names[no], working=explanation)


@desk_page
@require_POST
def start_editing(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Opens a draft to edit on screen."""
    event = open_event(actor, pk).event
    with refusal_as_message(request):
        draft = open_new_version(actor, event)
        if not draft.report.players:
            return redirect("arbiter:players", pk)
    return redirect("arbiter:event", pk)


@desk_page
@require_POST
def discard(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    with refusal_as_message(request):
        discard_draft(actor, opened.require_unchanged(request))
        messages.success(request, _("The draft is discarded."))
        if opened.event.state == Section.State.DRAFT:
            return redirect("arbiter:home")
    return redirect("arbiter:event", pk)


@desk_page
@require_POST
def cancel(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    event = open_event(actor, pk).event
    with refusal_as_message(request):
        reason = request.POST.get("reason", "")[:MAX_REASON_LENGTH]
        if "whole" in request.POST:
            submitting.cancel_tournament(actor, event.tournament, reason)
        else:
            submitting.cancel(actor, event, reason)
        messages.success(request, _("The event is cancelled."))
    if "whole" in request.POST:
        return redirect("arbiter:tournament", event.tournament_id)
    return redirect("arbiter:event", pk)
