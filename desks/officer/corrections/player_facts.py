"""Correcting the facts about a player that approval copied into past events."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from desks.officer.corrections.forms import ReasonForm, handle_correction_form
from desks.officer.lookups import get_player
from players.facts.cells import ALL_TITLES, HIGHEST_RATING
from players.models import Player
from publication.corrections.inputs import approvals_of, entrant_in, opening_lists
from publication.corrections.requests import FixFacts
from rating_engine.values import PlayerEntry
from ratings.models import Approval, RatingList
from ratings.storage.lists import read_player_entries
from tournaments.access import systems_of

UNCHANGED = ("", _("Leave as it is"))
NO_TITLE = "none"
TITLE_CHOICES = [UNCHANGED, (NO_TITLE, _("No title")), *((title, title) for title in ALL_TITLES)]
# These change with time, so they are corrected only in the events that the officer ticks.
FACTS_BY_EVENT = ("title", "outside", "registered")


class PastFactsForm(ReasonForm):
    sex = forms.ChoiceField(
        label=_("Sex"), choices=[UNCHANGED, *Player.Sex.choices], required=False
    )
    tournaments = forms.TypedMultipleChoiceField(coerce=int, required=False)
    title = forms.ChoiceField(label=_("Title"), choices=TITLE_CHOICES, required=False)
    outside = forms.IntegerField(
        label=_("FMJD or national rating"),
        help_text=_("Blank leaves it as it is; 0 means none."),
        min_value=0,
        max_value=HIGHEST_RATING,
        required=False,
    )
    registered = forms.NullBooleanField(
        label=_("Registered on the first day"),
        widget=forms.Select(choices=[UNCHANGED, ("true", _("Yes")), ("false", _("No"))]),
        required=False,
    )

    def __init__(self, approvals: list[Approval], *args: Any) -> None:
        super().__init__(*args)
        choices = [(approval.pk, approval.name) for approval in approvals]
        self.fields["tournaments"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        needs_events = any(data.get(fact) not in (None, "") for fact in FACTS_BY_EVENT)
        if needs_events and not data.get("tournaments"):
            raise forms.ValidationError(_("Tick the events in which this was wrong."))
        if not (needs_events or data.get("sex") or self.errors):
            raise forms.ValidationError(_("Choose what to correct."))

    def build_correction(self, number: str) -> FixFacts:
        data = self.cleaned_data
        title = data["title"] or None  # None leaves it as it is.
        if title == NO_TITLE:
            title = ""
        return FixFacts(
            player=number,
            sex=data["sex"] or None,
            tournaments=tuple(data["tournaments"]),
            title=title,
            outside=data["outside"],
            registered=data["registered"],
        )


@officer_page
def correct_facts(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    player = get_player(actor, number)
    if player.merged_into:
        return redirect("officer:correct_facts", player.merged_into.number)
    approvals = list(approvals_of(player.pk).filter(system__in=systems_of(actor)).order_by("-end"))
    ticked = request.POST.getlist("tournaments")
    events = [
        {
            "approval": approval,
            "entrant": entrant_in(approval, player.pk),
            "is_ticked": str(approval.pk) in ticked,
        }
        for approval in approvals
    ]
    form = PastFactsForm(approvals, request.POST or None)
    return handle_correction_form(
        request,
        actor,
        form=form,
        build_correction=lambda: form.build_correction(number),
        template="officer/corrections/facts.html",
        context={"player": player, "events": events, "openings": _opening_entries(actor, player)},
    )


def _opening_entries(actor: Actor, player: Player) -> dict[RatingList, PlayerEntry | None]:
    """Returns the player's entry on each opening list that the actor may correct."""
    if actor.authority_path:  # Only the national office may.
        return {}
    openings = list(opening_lists().filter(system__in=systems_of(actor)))
    by_list = read_player_entries(player.pk, openings)
    return {opening: by_list.get(opening) for opening in openings}
