"""Shows a system's past record, takes uploads for it, and asks who their players are."""

from typing import NamedTuple

import msgspec
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.models import Permission
from common.findings import Refusal, refusals_about
from desks.officer.lookups import get_rulebook
from desks.officer.past.forms import PastEventsForm, PastListForm, PastRemovalForm
from desks.refusals import refusal_as_message
from players.importing import staging
from players.matching.lists import RowMatch
from ratings.models import PastRecord
from ratings.past.identifying import LEAVE_OUT, PastAnswers, UnidentifiedLine, identify_lines
from ratings.past.loading import check_source, load_record, remove_record
from ratings.past.sources import PastLine, PastSource
from ratings.systems import Calendar

RECORDS_A_PAGE = 50
MOST_LINES_SHOWN = 300


class StagedPast(msgspec.Struct):
    """What was read from an upload, kept until the officer has checked it."""

    system: str
    sources: list[PastSource]


class LineQuestion(NamedTuple):
    field: str
    line: PastLine
    match: RowMatch
    answer: str


class SourcePreview(NamedTuple):
    source: PastSource
    identified: int
    in_doubt: list[UnidentifiedLine]  # They have candidates.
    questions: list[LineQuestion]  # About the first of those.
    unknown: list[UnidentifiedLine]


@officer_page
def past_record_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    _require_keeper(actor, system)
    removal = PastRemovalForm(request.POST)
    if removal.is_valid():
        with refusal_as_message(request):
            chosen = removal.cleaned_data
            remove_record(actor, system, chosen["remove"], chosen["reason"])
            messages.success(request, _("It is removed from the past record."))
        return redirect("officer:past_record", system)

    list_form = PastListForm(auto_id="list_%s")
    events_form = PastEventsForm()
    if "list" in request.POST:
        list_form = PastListForm(request.POST, request.FILES, auto_id="list_%s")
    elif "events" in request.POST:
        events_form = PastEventsForm(request.POST, request.FILES)
    refusal = None
    for form in (list_form, events_form):
        if form.is_valid():
            try:
                return _stage(actor, system, form.read(system))
            except Refusal as cause:
                refusal = Refusal(cause.message, cause.findings[:MOST_LINES_SHOWN])
    records = PastRecord.objects.filter(system=system).reverse()
    context = {
        "system": system,
        "opening": Calendar(system).opening,
        "page": Paginator(records, RECORDS_A_PAGE).get_page(request.GET.get("page")),
        "list_form": list_form,
        "events_form": events_form,
        "refusal": refusal,
    }
    return render(request, "officer/past/records.html", context)


@officer_page
def check_upload_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    """Shows what an upload holds and, on a POST, loads all of it or nothing."""
    _require_keeper(actor, system)
    token = request.GET.get("file", "")
    with refusal_as_message(request):
        staged = staging.load_as(actor, token, StagedPast)
        if staged.system != system:
            raise Refusal(staging.EXPIRED)
        if request.method == "POST":
            with refusal_as_message(request):
                _load(request, actor, staged)
                staging.discard(actor, token)
                messages.success(request, _("It is loaded, and shown on the players' pages."))
                return redirect("officer:past_record", system)
        previews = [
            _preview(request, actor, number, source)
            for number, source in enumerate(staged.sources, 1)
        ]
        context = {
            "system": system,
            "previews": previews,
            "leave_out": LEAVE_OUT,
            "shown": f":{MOST_LINES_SHOWN}",
            "has_questions": any(preview.questions for preview in previews),
        }
        return render(request, "officer/past/check.html", context)
    return redirect("officer:past_record", system)


def _require_keeper(actor: Actor, system: str) -> None:
    get_rulebook(actor, system)
    actor.require(Permission.APPROVAL, system)


def _stage(actor: Actor, system: str, sources: list[PastSource]) -> HttpResponse:
    for source in sources:
        check_source(system, source)
    token = staging.stage(actor, StagedPast(system, sources))
    return redirect(reverse("officer:check_past", args=[system], query={"file": token}))


def _field_name(source_number: int, position: int) -> str:
    return f"who-{source_number}-{position}"


def _preview(request: HttpRequest, actor: Actor, number: int, source: PastSource) -> SourcePreview:
    with refusals_about(source.label):
        identified = identify_lines(actor, source, PastAnswers(ask_sure=True))
    in_doubt = [each for each in identified.unidentified if each.match.candidates]
    in_doubt.sort(key=lambda each: each.match.sure is not None)
    questions = []
    for position, line, match in in_doubt[:MOST_LINES_SHOWN]:
        field = _field_name(number, position)
        answer = request.POST.get(field, match.sure.number if match.sure else "")
        questions.append(LineQuestion(field, line, match, answer))
    return SourcePreview(
        source,
        identified=len(identified.players),
        in_doubt=in_doubt,
        questions=questions,
        unknown=[each for each in identified.unidentified if not each.match.candidates],
    )


@transaction.atomic
def _load(request: HttpRequest, actor: Actor, staged: StagedPast) -> None:
    for number, source in enumerate(staged.sources, 1):
        by_line = {
            position: request.POST.get(_field_name(number, position), "")
            for position in range(len(source.lines))
        }
        answers = PastAnswers(by_line, "confirm_candidates" in request.POST, leave_out=True)
        load_record(actor, staged.system, source, answers)
