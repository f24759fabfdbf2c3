"""Entering and editing a draft's entrants, a page at a time."""

from collections.abc import Mapping

import msgspec
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Refusal, text
from desks.arbiter.editing.forms import EntrantRowForm
from desks.arbiter.editing.posted_rows import PostedRows
from desks.arbiter.entry_lists import parse_entry_list
from desks.arbiter.pages import open_event, save_results
from desks.refusals import refusal_as_message
from tournaments.report import Report, ReportEntrant
from tournaments.validation.contradictions import MAX_PLAYERS, too_big

ROWS_PER_PAGE = 100


@desk_page
def edit_entrants(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    if opened.draft is None:
        return redirect("arbiter:event", pk)
    report = opened.draft.report
    page = Paginator(report.players, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    posted = PostedRows(request, opened)
    rows = {entrant.no: EntrantRowForm(posted, entrant) for entrant in page}
    added = request.POST.get("added", "")
    if request.method == "POST":
        with refusal_as_message(request):
            draft = opened.require_rows_unchanged(request)
            if all(row.is_valid() for row in rows.values()):
                entrants = _edited_entrants(report, rows) + _added_entrants(actor, report, added)
                save_results(request, actor, draft, players=entrants)
                messages.success(request, _("Saved."))
                return redirect(request.get_full_path())
    return opened.render(request, "players", page=page, rows=rows, added=added)


def _edited_entrants(report: Report, rows: Mapping[int, EntrantRowForm]) -> list[ReportEntrant]:
    removed = {no for no, row in rows.items() if row.cleaned_data["remove"]}
    paired = {no for game in report.games for no in (game.white, game.black)}
    if removed & paired:
        message = text("Entrant %(no)s has games. Remove those first.", no=min(removed & paired))
        raise Refusal(message)
    changes = {no: row.facts() for no, row in rows.items()}
    kept = [entrant for entrant in report.players if entrant.no not in removed]
    return [msgspec.structs.replace(entrant, **changes.get(entrant.no, {})) for entrant in kept]


def _added_entrants(actor: Actor, report: Report, typed: str) -> list[ReportEntrant]:
    last_no = max((entrant.no for entrant in report.players), default=0)
    added = parse_entry_list(actor, typed, first_no=last_no + 1)
    if len(report.players) + len(added) > MAX_PLAYERS:
        raise Refusal(too_big())
    return added
