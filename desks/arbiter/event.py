"""An event's own page: where it stands, what its report would do, and the form that signs and submits it."""

from collections import Counter

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import desk_page
from accounts.actors import Actor
from common.db.bulk import collector_paused
from desks.arbiter.forms import FactsForm
from desks.arbiter.home import unmet_conditions
from desks.arbiter.pages import OpenEvent, open_event
from desks.arbiter.preview import Preview, preview_of
from desks.refusals import refusal_as_message
from ratings.explanations import explain_result
from tournaments.display.crosstable import crosstable_of
from tournaments.display.facts import FACT_LABELS, stated_facts
from tournaments.display.rating_changes import change_rows
from tournaments.entrants.identities import takes_fmjd_ratings
from tournaments.models import Submission, Tournament
from tournaments.submissions import submitting
from tournaments.submissions.comparison import differences_from_last
from tournaments.submissions.drafts import copy_version, discard_draft, edit_draft
from tournaments.validation.submission_findings import facts_lacking


@desk_page
def event_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    if opened.latest:
        return _report_page(request, opened, opened.version(request))
    plan = opened.event.announcement
    assert plan is not None
    conditions = unmet_conditions(plan, opened.event.expected_players or 0)
    return opened.render(request, "announced", facts=stated_facts(plan), conditions=conditions)


@desk_page
def facts(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Saves the facts and signatures, and submits if that was the button pressed."""
    opened = open_event(actor, pk)
    if request.method == "POST":
        with refusal_as_message(request):
            draft = opened.as_seen(request)
            form = FactsForm(actor, opened.event.rulebook, draft.report, request.POST)
            if not form.is_valid():
                return _report_page(request, opened, draft, form)
            edit_draft(actor, draft, **form.facts())
            return _after_saving(request, opened, draft)
    return redirect("arbiter:event", pk)


def _after_saving(request: HttpRequest, opened: OpenEvent, draft: Submission) -> HttpResponse:
    if "correct" in request.POST:
        return redirect("officer:replace", opened.event.pk)
    if "submit" not in request.POST:
        messages.success(request, _("Saved."))
    elif not (preview := preview_of(draft)).can_be_submitted:
        messages.error(
            request, _("Saved, but not submitted: see below for what is missing or wrong.")
        )
    elif set(preview.breaches) - set(request.POST.getlist("breaches_seen")):
        message = _(
            "Saved, but not yet submitted: these details breach the regulation. Mend them, or submit again."
        )
        messages.warning(request, message)
    else:
        submitting.submit(opened.actor, draft)
        messages.success(request, _("The report is submitted."))
    return redirect("arbiter:event", opened.event.pk)


@collector_paused()
def _report_page(
    request: HttpRequest, opened: OpenEvent, shown: Submission, form: FactsForm | None = None
) -> HttpResponse:
    preview, report, event = preview_of(shown), shown.report, opened.event
    if shown == opened.draft and form is None:
        form = FactsForm(opened.actor, event.rulebook, report)
    return opened.render(
        request,
        "event",
        shown=shown,
        preview=preview,
        form=form,
        kinds=dict(Counter(identity.kind for identity in preview.identities.values())),
        facts=stated_facts(report),
        lacking=[FACT_LABELS[fact] for fact in facts_lacking(report)],
        for_fmjd=takes_fmjd_ratings(event.rulebook),
        crosstable=crosstable_of(report, preview.names, preview.ratings),
        changes=change_rows(
            report, preview.results, preview.names, working_urls=_working_urls(preview)
        ),
        differences=differences_from_last(shown),
        versions=event.submissions.exclude(submitted_at=None)
        .order_by("-version")
        .values("version", "submitted_at"),
    )


def _working_urls(preview: Preview) -> dict[int, str]:
    event = reverse(
        "arbiter:event", args=[preview.submission.tournament_id]
    )  # Once, not once a player.
    return {
        no: f"{event}working/{no}/?version={preview.submission.version}" for no in preview.results
    }


@desk_page
def working(request: HttpRequest, actor: Actor, pk: int, no: int) -> HttpResponse:
    opened = open_event(actor, pk)
    preview = preview_of(opened.version(request))
    if no not in preview.results:
        raise Http404
    explanation = explain_result(opened.event.system, preview.results[no], preview.names)
    return opened.render(request, "working", name=preview.names[no], working=explanation)


@desk_page
@require_POST
def mend(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    event = open_event(actor, pk).event
    with refusal_as_message(request):
        if not copy_version(actor, event).report.players:
            return redirect("arbiter:players", pk)
    return redirect("arbiter:event", pk)


@desk_page
@require_POST
def discard(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    with refusal_as_message(request):
        discard_draft(actor, opened.as_seen(request))
        messages.success(request, _("The draft is discarded."))
        if opened.event.state == Tournament.State.DRAFT:
            return redirect("arbiter:home")
    return redirect("arbiter:event", pk)


@desk_page
@require_POST
def cancel(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    event = open_event(actor, pk).event
    with refusal_as_message(request):
        submitting.cancel(actor, event, request.POST.get("reason", "")[:500])
        messages.success(request, _("The event is cancelled."))
    return redirect("arbiter:event", pk)
