"""The two lists of filings, as pages and as workbooks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.templatetags.systems import system_title
from common.findings import Refusal, text
from common.forms import DateRangeForm
from common.spreadsheets.writing import OutputSheet, SheetRow
from desks.downloads import workbook_reply
from desks.refusals import refusal_as_message
from players.models import Player
from players.privacy.disclosure import seen_by
from publication.filings import (
    FIRST_RATINGS,
    FMJD,
    DueFiling,
    FilingStatus,
    filings_for,
    record_sending,
    take_back_sending,
)
from rating_engine.values import Result
from tournaments.powers import may_decide

PAGE_SIZE = 20
TITLES = {
    FIRST_RATINGS: gettext_lazy("First ratings from national events"),
    FMJD: gettext_lazy("Events due to FMJD"),
}


class FilingFilter(DateRangeForm):
    field_order = ["status"]

    status = forms.ChoiceField(
        label=gettext_lazy("Status"),
        required=False,
        choices=[("", gettext_lazy("All")), *FilingStatus.choices],
    )


class SendingForm(forms.Form):
    """Has either a day on which the event was sent, or a sending to take back."""

    section = forms.IntegerField()
    seen = forms.CharField(required=False)
    sent_on = forms.DateField(required=False)
    take_back = forms.IntegerField(required=False)


class FiledRating(NamedTuple):
    player: Player
    result: Result


class FilingRow(NamedTuple):
    due: DueFiling
    ratings: list[FiledRating]
    may_record: bool


@officer_page
def filings_page(request: HttpRequest, actor: Actor, kind: str) -> HttpResponse:
    if kind not in TITLES:
        raise Http404
    if request.method == "POST":
        with refusal_as_message(request):
            _record(request, actor, kind)
        return redirect(request.get_full_path())

    form = FilingFilter(request.GET)
    found = []
    if form.is_valid():
        asked = form.cleaned_data
        found = filings_for(actor, kind, asked["since"], asked["until"])
        found = [due for due in found if asked["status"] in ("", due.status)]
        if request.GET.get("format") == "xlsx":
            return workbook_reply([_sheet(kind, _rows(actor, found))], TITLES[kind])
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "kind": kind,
        "title": TITLES[kind],
        "titles": TITLES,
        "form": form,
        "page": page,
        "rows": _rows(actor, list(page)),
        "today": timezone.localdate(),
    }
    return render(request, "officer/filings.html", context)


def _record(request: HttpRequest, actor: Actor, kind: str) -> None:
    form = SendingForm(request.POST)
    asked = form.cleaned_data if form.is_valid() else {}
    if asked.get("take_back"):
        take_back_sending(actor, asked["section"], kind, asked["take_back"])
        messages.success(request, _("The record of the sending is taken back."))
    elif asked.get("sent_on"):
        record_sending(actor, asked["section"], kind, asked["sent_on"], asked["seen"])
        messages.success(request, _("The sending is recorded."))
    else:
        raise Refusal(text("Give a day between the event's last day and today."))


def _rows(actor: Actor, found: Sequence[DueFiling]) -> list[FilingRow]:
    keys = {result.player for due in found for result in due.content.first_ratings}
    records = Player.objects.filter(pk__among=keys).select_related("home")
    players = {player.pk: seen_by(actor, player) for player in records}
    rows = []
    for due in found:
        results = due.content.first_ratings
        ratings = [FiledRating(players[each.player], each) for each in results if each.player]
        rows.append(FilingRow(due, ratings, may_decide(actor, due.section)))
    return rows


def _sheet(kind: str, rows: Sequence[FilingRow]) -> OutputSheet:
    header = [_("Event name"), _("Event number"), _("Last day"), _("Status"), _("Sent on")]
    if kind == FMJD:
        header += [_("System"), _("FMJD-rated players")]
    else:
        header += [_("Player number"), _("Name"), _("Games"), _("Score"), _("First rating (Rp)")]
    return OutputSheet(str(TITLES[kind]), header, _sheet_rows(kind, rows), widths=[40, 10, 12, 22])


def _sheet_rows(kind: str, rows: Sequence[FilingRow]) -> Iterator[SheetRow]:
    for row in rows:
        due = row.due
        section = due.section
        sent_on = due.last.sent_on if due.last else None
        event = [section.name, section.pk, section.end, due.status.label, sent_on]
        if not due.content.digest:
            yield [*event, _("It no longer has anything to file.")]
        elif kind == FMJD:
            yield [*event, system_title(section.system), due.content.fmjd_players]
        for player, result in row.ratings:
            figures = [len(result.counted), result.halves / 2, result.first_rating]
            yield [*event, player.number, player.name, *figures]
