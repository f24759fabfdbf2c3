"""Merging two records of one player."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.templatetags.systems import system_title
from common.spreadsheets.cells import to_half_width
from desks.officer.corrections.forms import ReasonForm, handle_correction_form
from desks.officer.corrections.merge_numbers import MergeNumbersForm
from players.models import Player
from publication.corrections.requests import Merge
from ratings.careers import career_of
from tournaments.access import systems_of

EVENTS_SHOWN = 5
MERGE_TEMPLATE = "officer/corrections/merge.html"


class RecordDetail(NamedTuple):
    value: str = ""
    notes: Sequence[str] = ()


class ComparedDetail(NamedTuple):
    label: str
    kept: RecordDetail
    dropped: RecordDetail

    @property
    def differs(self) -> bool:
        """Says whether both records have a value, and the values are not the same."""
        both_known = bool(self.kept.value and self.dropped.value)
        return both_known and self.kept.value != self.dropped.value


@officer_page
def merge_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Compares two records to merge."""
    keep_number = to_half_width(request.GET.get("keep", "")).strip()
    drop_number = to_half_width(request.GET.get("drop", "")).strip()
    numbers = MergeNumbersForm(actor, keep=keep_number, drop=drop_number)
    if not numbers.is_valid():
        status = 403 if numbers.names_anothers_player else 200
        return render(request, MERGE_TEMPLATE, {"numbers": numbers}, status=status)
    keep = numbers.cleaned_data["keep"]
    drop = numbers.cleaned_data["drop"]
    return handle_correction_form(
        request,
        actor,
        form=ReasonForm(request.POST or None),
        build_correction=lambda: Merge(keep=keep.number, drop=drop.number),
        template=MERGE_TEMPLATE,
        context={
            "numbers": numbers,
            "keep_number": keep.number,
            "drop_number": drop.number,
            "rows": _compare_records(actor, keep, drop),
        },
    )


def _compare_records(actor: Actor, keep: Player, drop: Player) -> list[ComparedDetail]:
    kept = _details_of(actor, keep)
    dropped = _details_of(actor, drop)
    unknown = RecordDetail()
    return [
        ComparedDetail(label, kept=kept.get(label, unknown), dropped=dropped.get(label, unknown))
        for label in kept | dropped
    ]


def _details_of(actor: Actor, player: Player) -> dict[str, RecordDetail]:
    """Returns the player's known facts, and each rating with its latest events, by label."""
    facts = {
        _("Name"): player.name,
        _("Sex"): player.get_sex_display(),
        _("Birth date or year"): player.birth,
        _("Region"): str(player.home),
        _("Title"): player.title,
        _("Consent"): player.get_consent_display(),
        _("FIDE ID"): player.fide_id,
        _("FMJD ID"): player.fmjd_id,
    }
    details = {label: RecordDetail(value) for label, value in facts.items() if value}
    for system in systems_of(actor):
        record = career_of(player.pk, system)
        if not record:
            continue
        rating = record.current.rating if record.current else None
        latest_events = reversed(record.events[-EVENTS_SHOWN:])
        details[system_title(system)] = RecordDetail(
            value=str(rating or _("Unrated")),
            notes=[f"{event.turn.end} {event.turn.name}" for event in latest_events],
        )
    return details
