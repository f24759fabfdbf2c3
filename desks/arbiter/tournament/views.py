"""One page to check, sign and submit all of a tournament's sections. It is the receipt too."""

from collections.abc import Mapping

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Refusal
from desks.arbiter.event import is_ready_to_submit
from desks.arbiter.forms import SIGNERS
from desks.arbiter.pages import open_sections
from desks.arbiter.paperwork.attachments import attach_posted_rules
from desks.arbiter.preview import preview_of
from desks.arbiter.tournament.forms import TournamentFactsForm
from desks.arbiter.tournament.summaries import summarise_tournament
from desks.refusals import refusal_as_message
from tournaments.access import REPORT_CHANGED, sections_of, tournaments_for
from tournaments.display.facts import FACT_LABELS
from tournaments.models import Section, Submission, Tournament
from tournaments.submissions.drafts import edit_one_draft
from tournaments.submissions.submitting import CANCELLABLE, submit_tournament
from tournaments.submissions.whole import (
    SHARED_FACTS,
    discard_tournament,
    edit_tournament,
    lock_drafts,
    open_drafts,
    stamp_of,
)
from tournaments.validation.submission_findings import missing_fact_names


@desk_page
def tournament_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    tournament = get_object_or_404(tournaments_for(actor), pk=pk)
    if request.method != "POST":
        sections = sections_of(actor, tournament)
        if len(sections) == 1:
            return redirect("arbiter:event", sections[0].pk)
        return _render_page(request, actor, pk)

    drafts = open_drafts(actor, tournament)
    if not drafts:
        return redirect("arbiter:tournament", pk)
    form = TournamentFactsForm(actor, drafts, request.POST)
    has_rules = "attach" in request.POST or "rules" in request.FILES
    are_rules_refused = has_rules and not attach_posted_rules(request, actor, drafts[0].section)
    with refusal_as_message(request):
        seen = request.POST.get("stamp", "")
        if seen != stamp_of(drafts):
            raise Refusal(REPORT_CHANGED)
        if not form.is_valid():
            return _render_page(request, actor, pk, form)
        drafts = _save_facts(actor, tournament, form.changes(), seen)
        if "submit" not in request.POST or are_rules_refused:
            messages.success(request, _("Saved."))
        elif is_ready_to_submit(request, [preview_of(actor, draft) for draft in drafts]):
            submit_tournament(actor, tournament, stamp_of(drafts))
            messages.success(request, _("The report is submitted."))
        return redirect("arbiter:tournament", pk)
    return _render_page(request, actor, pk, _with_typing_only(request, actor, tournament))


@desk_page
@require_POST
def discard_drafts(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    tournament = get_object_or_404(tournaments_for(actor), pk=pk)
    with refusal_as_message(request):
        discard_tournament(actor, tournament, request.POST.get("stamp", ""))
        messages.success(request, _("The draft is discarded."))
        return redirect("arbiter:home")
    return redirect("arbiter:tournament", pk)


@transaction.atomic
def _save_facts(
    actor: Actor, tournament: Tournament, changes: Mapping[str, object], seen: str
) -> list[Submission]:
    """Writes the changes to every open draft, and returns the drafts."""
    shared = {fact: value for fact, value in changes.items() if fact in SHARED_FACTS}
    edit_tournament(actor, tournament, shared, seen)
    drafts = lock_drafts(actor, tournament, seen=None)
    for draft in drafts:
        edit_one_draft(actor, draft, {fact: changes[fact] for fact in changes.keys() - shared})
    return drafts


def _with_typing_only(
    request: HttpRequest, actor: Actor, tournament: Tournament
) -> TournamentFactsForm | None:
    """Returns the refused form without its signatures, which were for what has since changed."""
    drafts = open_drafts(actor, tournament)
    typed = request.POST.copy()
    for signature in SIGNERS:
        typed.pop(signature, None)
    return TournamentFactsForm(actor, drafts, typed) if drafts else None


def _render_page(
    request: HttpRequest,
    actor: Actor,
    pk: int,
    form: TournamentFactsForm | None = None,
) -> HttpResponse:
    tournament = get_object_or_404(tournaments_for(actor), pk=pk)
    sections = open_sections(actor, tournament)
    drafts = open_drafts(actor, tournament)
    summary = summarise_tournament(sections)
    previews = [each.preview for each in summary.sections if each.preview.submission in drafts]
    unidentified = [preview for preview in previews if preview.unidentified_count]
    missing = [fact for draft in drafts for fact in missing_fact_names(draft.report)]
    live = [each for each in sections if each.event.state != Section.State.WITHDRAWN]
    received = [each.event.current for each in live if each.event.current]
    lead = next((each for each in sections if each.draft in drafts), sections[0])
    context = {
        "tournament": tournament,
        "opened": lead,
        "event": lead.as_drafted,
        "systems": list(dict.fromkeys(each.event.system for each in sections)),
        "summary": summary,
        "form": form or (TournamentFactsForm(actor, drafts) if drafts else None),
        "stamp": stamp_of(drafts),
        "breaches": [breach for preview in previews for breach in preview.breaches],
        "is_signed": all(draft.report.has_signature for draft in drafts),
        "missing_facts": [FACT_LABELS[fact] for fact in dict.fromkeys(missing)],
        "unidentified": unidentified[0].submission if unidentified else None,
        "received": received,
        "can_cancel": bool(live) and all(each.event.state in CANCELLABLE for each in live),
        "deadlines": list(dict.fromkeys(str(each.deadline_outcome or "") for each in received)),
        "fee_section": next((each.event for each in live if each.event.rulebook.fee_percent), None),
    }
    return render(request, "arbiter/tournament.html", context)
