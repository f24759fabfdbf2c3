"""A system's adjustments: the forms that ask for one, and those that stand."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from accounts.models import Permission
from common.findings import Refusal, text
from desks.jobs import asked_job, blink_or_refuse, progress_page
from desks.officer.adjustments.forms import FileAdjustmentForm, PlayerAdjustmentForm
from desks.officer.adjustments.reading import AskedPreview, read_and_preview
from desks.officer.corrections.forms import handle_correction_form, save_answers
from desks.officer.lookups import get_rulebook
from players.merged import players_by_id
from players.privacy.disclosure import seen_by
from publication.corrections.adjustments import adjustable_dates
from ratings.storage.adjustments import stored_adjustments
from ratings.systems import Calendar

PAGE_SIZE = 50
TEMPLATE = "officer/lists/adjustments.html"


@officer_page
def adjustments_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    get_rulebook(actor, system)
    actor.require(Permission.APPROVAL, system)
    calendar = Calendar(system)
    is_file = "from_file" in request.POST or "from_file" in request.GET
    context = {"system": system, "is_file": is_file, "has_lists": bool(adjustable_dates(calendar))}
    context |= _standing(request, actor, system)
    if is_file:
        return _file_page(request, actor, calendar, context)
    form = PlayerAdjustmentForm(calendar, request.POST or None, initial=request.GET.dict())
    return handle_correction_form(
        request,
        actor,
        form=form,
        build_correction=form.build_correction,
        template=TEMPLATE,
        context=context,
    )


def _file_page(
    request: HttpRequest, actor: Actor, calendar: Calendar, context: dict[str, Any]
) -> HttpResponse:
    reading = None if request.POST else asked_job(request, actor, read_and_preview)
    if reading:
        return _to_preview(request, reading.result())
    form = FileAdjustmentForm(calendar, request.POST or None, request.FILES or None)
    refusal = None
    if "preview" in request.POST and form.is_valid():
        try:
            reading = start_job(
                actor,
                read_and_preview,
                calendar.system,
                form.upload(),
                title=text("Checking the file"),
                then=f"{request.path}?from_file=1",
            )
            reading = blink_or_refuse(reading)
        except Refusal as cause:
            refusal = cause
        else:
            if not reading.is_done:
                return progress_page(reading)
            save_answers(request, reading.result().correction_job)
            return _to_preview(request, reading.result())
    return render(request, TEMPLATE, context | {"form": form, "refusal": refusal})


def _to_preview(request: HttpRequest, asked: AskedPreview) -> HttpResponse:
    for note in asked.notes:
        messages.warning(request, str(note))
    return redirect("officer:job", asked.correction_job)


def _standing(request: HttpRequest, actor: Actor, system: str) -> dict[str, Any]:
    """Returns the context for one page of the adjustments that stand, the latest list first."""
    sought = request.GET.get("q", "").strip()
    rows = stored_adjustments(system).order_by("-list_date", "player")
    if sought:
        rows = rows.filter(player__number=sought)
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    players = players_by_id(adjustment.player_id for adjustment in page)
    standing = [
        {"adjustment": adjustment, "player": seen_by(actor, players[adjustment.player_id])}
        for adjustment in page
    ]
    return {"page": page, "standing": standing, "sought": sought}
