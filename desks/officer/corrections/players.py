"""Correcting what history holds about a player: the facts that his events copied, and his opening entries."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from desks.forms import date_field
from desks.officer.access import player_for, rulebook_for
from desks.officer.corrections.starting import ReasonForm, correction_form
from players.cells import ALL_TITLES, HIGHEST_RATING
from players.models import Player
from publication.corrections.inputs import approvals_of, entrant_in, opening_lists
from publication.corrections.requests import FixFacts, FixOpening
from rating_engine.values import INACTIVE
from ratings.models import Approval
from ratings.opening.columns import MOST_GAMES
from ratings.storage.lists import standings_of
from tournaments.access import systems_of

UNCHANGED = ("", _("Leave as it is"))
NO_TITLE = "none"


class FactsForm(ReasonForm):
    sex = forms.ChoiceField(
        label=_("Sex"), choices=[UNCHANGED, *Player.Sex.choices], required=False
    )
    tournaments = forms.TypedMultipleChoiceField(coerce=int, required=False)
    title = forms.ChoiceField(
        label=_("Title"),
        choices=[UNCHANGED, (NO_TITLE, _("No title")), *((title, title) for title in ALL_TITLES)],
        required=False,
    )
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
        self.fields["tournaments"].choices = [(each.pk, each.name) for each in approvals]  # type: ignore[attr-defined]

    def clean(self) -> None:
        given = self.cleaned_data
        by_event = any(
            given.get(fact) not in (None, "") for fact in ("title", "outside", "registered")
        )
        if by_event and not given.get("tournaments"):
            raise forms.ValidationError(_("Tick the events in which this was wrong."))
        if not (by_event or given.get("sex") or self.errors):
            raise forms.ValidationError(_("Choose what to mend."))

    def request_for(self, number: str) -> FixFacts:
        given = self.cleaned_data
        title = {"": None, NO_TITLE: ""}.get(given["title"], given["title"])
        events = tuple(given["tournaments"])
        return FixFacts(
            number, given["sex"] or None, events, title, given["outside"], given["registered"]
        )


@officer_page
def mend_facts(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    player = player_for(actor, number)
    if player.merged_into:
        return redirect("officer:mend_facts", player.merged_into.number)
    approvals = list(approvals_of(player.pk).filter(system__in=systems_of(actor)).order_by("-end"))
    openings = (
        list(opening_lists().filter(system__in=systems_of(actor)))
        if not actor.authority_path
        else []
    )
    entries = standings_of(player.pk, openings)
    form = FactsForm(approvals, request.POST or None)
    ticked = request.POST.getlist("tournaments")
    context = {
        "player": player,
        "events": [
            (each, entrant_in(each, player.pk), str(each.pk) in ticked) for each in approvals
        ],
        "openings": [(opening, entries.get(opening)) for opening in openings],
    }
    return correction_form(request, actor, form, lambda: form.request_for(number), "facts", context)


class OpeningForm(ReasonForm):
    rating = forms.IntegerField(
        label=_("Rating"),
        help_text=_("Leave it blank to take the player off the opening list."),
        min_value=1,
        max_value=HIGHEST_RATING,
        required=False,
    )
    games = forms.IntegerField(label=_("Games"), min_value=0, max_value=MOST_GAMES, required=False)
    last_played = date_field(_("Last played"), required=False)
    inactive = forms.BooleanField(label=_("Inactive"), required=False)

    field_order = ["rating", "games", "last_played", "inactive"]

    def request_for(self, system: str, number: str) -> FixOpening:
        return FixOpening(
            system, number, **{name: self.cleaned_data[name] for name in self.field_order}
        )


@officer_page
def mend_opening(request: HttpRequest, actor: Actor, system: str, number: str) -> HttpResponse:
    rulebook_for(actor, system)
    player = player_for(actor, number)
    if not (opening := opening_lists().filter(system=system).first()):
        raise Http404
    entry = standings_of(player.pk, [opening]).get(opening)
    initial = (
        entry._asdict() | {"inactive": entry.status == INACTIVE} if entry and entry.rating else {}
    )
    form = OpeningForm(request.POST or None, initial=initial)
    context = {"player": player, "opening": opening, "is_listed": bool(initial)}
    return correction_form(
        request, actor, form, lambda: form.request_for(system, number), "opening", context
    )
