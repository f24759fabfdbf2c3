"""A system's adjustments: the forms that ask for one, and those that stand."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.models import Permission
from desks.officer.adjustments.forms import AdjustmentForm, FileAdjustmentForm, PlayerAdjustmentForm
from desks.officer.corrections.forms import handle_correction_form
from desks.officer.lookups import get_rulebook
from players.merged import players_by_id
from players.privacy.disclosure import seen_by
from publication.corrections.adjustments import adjustable_dates
from publication.corrections.requests import Adjust
from ratings.storage.adjustments import stored_adjustments
from ratings.systems import Calendar

PAGE_SIZE = 50


@officer_page
def adjustments_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    get_rulebook(actor, system)
    actor.require(Permission.APPROVAL, system)
    calendar = Calendar(system)
    answers = request.POST or None
    is_file = "from_file" in request.POST or "from_file" in request.GET
    form: AdjustmentForm
    if is_file:
        form = FileAdjustmentForm(calendar, answers, request.FILES or None)
    else:
        form = PlayerAdjustmentForm(calendar, answers, initial=request.GET.dict())

    def build_correction() -> Adjust:
        correction = form.build_correction()
        for note in form.notes:
            messages.warning(request, str(note))
        return correction

    context = {"system": system, "is_file": is_file, "has_lists": bool(adjustable_dates(calendar))}
    return handle_correction_form(
        request,
        actor,
        form=form,
        build_correction=build_correction,
        template="officer/lists/adjustments.html",
        context=context | _standing(request, actor, system),
    )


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
