"""Correcting a player's entry on an opening list."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from desks.forms import date_field
from desks.officer.corrections.forms import ReasonForm, handle_correction_form
from desks.officer.lookups import get_player, get_rulebook
from players.facts.cells import HIGHEST_RATING
from publication.corrections.inputs import opening_lists
from publication.corrections.requests import FixOpening
from rating_engine.values import INACTIVE
from ratings.opening.columns import MOST_GAMES
from ratings.storage.lists import read_player_entries


class OpeningEntryForm(ReasonForm):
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

    def build_correction(self, system: str, number: str) -> FixOpening:
        return FixOpening(
            system=system,
            player=number,
            rating=self.cleaned_data["rating"],
            games=self.cleaned_data["games"],
            last_played=self.cleaned_data["last_played"],
            inactive=self.cleaned_data["inactive"],
        )


@officer_page
def correct_opening(request: HttpRequest, actor: Actor, system: str, number: str) -> HttpResponse:
    get_rulebook(actor, system)  # Only the national office may.
    player = get_player(actor, number)
    opening = opening_lists().filter(system=system).first()
    if not opening:
        raise Http404
    entry = read_player_entries(player.pk, [opening]).get(opening)
    initial = {}
    if entry and entry.rating:
        initial = {
            "rating": entry.rating,
            "games": entry.games,
            "last_played": entry.last_played,
            "inactive": entry.status == INACTIVE,
        }
    form = OpeningEntryForm(request.POST or None, initial=initial)
    return handle_correction_form(
        request,
        actor,
        form=form,
        build_correction=lambda: form.build_correction(system, number),
        template="officer/corrections/opening.html",
        context={"player": player, "opening": opening, "is_listed": bool(initial)},
    )
