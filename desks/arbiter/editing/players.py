"""Entering and mending a draft's players on screen, a page at a time."""

from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Refusal, text
from desks.arbiter.forms import words
from desks.arbiter.pages import open_event
from desks.arbiter.typed_lines import entrants_in
from desks.refusals import refusal_as_message
from tournaments.report import Report, ReportEntrant
from tournaments.submissions.drafts import edit_draft
from tournaments.validation.contradictions import MAX_PLAYERS, too_big

ROWS_A_PAGE = 100


class RowForm(forms.Form):
    """A row of a table, where the column's heading stands for each field's label."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label


class PlayerForm(RowForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    id = words(40, label=_("Number in the register"))
    rank = forms.IntegerField(
        label=_("Final place"), min_value=1, max_value=MAX_PLAYERS, required=False
    )
    byes = forms.FloatField(
        label=_("Byes"), min_value=0, max_value=99, step_size=0.5, required=False
    )
    remove = forms.BooleanField(label=_("Remove"), required=False)


@desk_page
def players(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    if opened.draft is None:
        return redirect("arbiter:event", pk)
    report = opened.draft.report
    page = Paginator(report.players, ROWS_A_PAGE).get_page(request.GET.get("page"))
    data = request.POST if request.POST.get("stamp") == opened.stamp else None
    rows = {
        each.no: PlayerForm(data, prefix=str(each.no), initial=_as_shown(each)) for each in page
    }
    if request.method == "POST":
        with refusal_as_message(request):
            draft = opened.as_seen(request)
            if all(row.is_valid() for row in rows.values()):
                edit_draft(
                    actor,
                    draft,
                    players=_mended(report, rows) + _added(report, request.POST.get("added", "")),
                )
                messages.success(request, _("Saved."))
                return redirect(request.get_full_path())
    return opened.render(
        request, "players", page=page, rows=rows, added=request.POST.get("added", "")
    )


def _as_shown(entrant: ReportEntrant) -> dict[str, Any]:
    return msgspec.structs.asdict(entrant) | {"byes": entrant.byes and f"{entrant.byes:g}"}


def _mended(report: Report, rows: dict[int, PlayerForm]) -> list[ReportEntrant]:
    changes = {no: dict(row.cleaned_data) for no, row in rows.items()}
    removed = {no for no, facts in changes.items() if facts.pop("remove")}
    if playing := removed & {no for game in report.games for no in (game.white, game.black)}:
        raise Refusal(text("Entrant %(no)s has games. Remove those first.", no=min(playing)))
    kept = [entrant for entrant in report.players if entrant.no not in removed]
    return [msgspec.structs.replace(entrant, **changes.get(entrant.no, {})) for entrant in kept]


def _added(report: Report, lines: str) -> list[ReportEntrant]:
    added = entrants_in(lines, max((entrant.no for entrant in report.players), default=0) + 1)
    if len(report.players) + len(added) > MAX_PLAYERS:
        raise Refusal(too_big())
    return added
