"""Two records side by side, to be merged; or one that was merged away, to be parted again."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.templatetags.systems import system_title
from common.findings import Refusal
from common.spreadsheets.cells import narrow
from desks.officer.corrections.starting import ReasonForm, correction_form
from players.models import Player
from publication.corrections.facts import player_to_correct
from publication.corrections.merges import merge_of
from publication.corrections.requests import Merge, Unmerge
from ratings.careers import record_of
from tournaments.access import systems_of

EVENTS_SHOWN = 5


@officer_page
def merge(request: HttpRequest, actor: Actor) -> HttpResponse:
    numbers = {side: narrow(request.GET.get(side, "")).strip() for side in ("keep", "drop")}
    form = ReasonForm(request.POST or None)
    merged = (
        Player.objects.filter(number=numbers["drop"]).select_related("home", "merged_into").first()
    )
    if merged and (correction := merge_of(merged)):
        actor.require_officer(path=merged.home.path)
        context = {"drop": merged, "keep": merged.merged_into, "correction": correction}
        return correction_form(
            request, actor, form, lambda: Unmerge(correction.pk), "unmerge", context
        )
    if not all(numbers.values()):
        return render(request, "officer/corrections/merge.html", {"numbers": numbers})
    try:
        keep, drop = (player_to_correct(actor, number) for number in numbers.values())
    except Refusal as refusal:
        return render(
            request, "officer/corrections/merge.html", {"numbers": numbers, "refusal": refusal}
        )
    return correction_form(
        request,
        actor,
        form,
        lambda: Merge(keep.number, drop.number),
        "merge",
        _compared(actor, keep, drop),
    )


def _compared(actor: Actor, keep: Player, drop: Player) -> dict[str, Any]:
    kept, dropped = _particulars(actor, keep), _particulars(actor, drop)
    return {
        "numbers": {"keep": keep.number, "drop": drop.number},
        "rows": [(label, kept.get(label, []), dropped.get(label, [])) for label in kept | dropped],
    }


def _particulars(actor: Actor, player: Player) -> dict[str, list[str]]:
    """Lines of text, by label."""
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
    lines = {label: [value] for label, value in facts.items() if value}
    for system in systems_of(actor):
        if record := record_of(player.pk, system):
            rating = record.current and record.current.rating
            events = [
                f"{each.approval.end} {each.approval.name}"
                for each in reversed(record.events[-EVENTS_SHOWN:])
            ]
            lines[system_title(system)] = [str(rating or _("Unrated")), *events]
    return lines
