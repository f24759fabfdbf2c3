"""The form that names the two records of a merge."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.forms import refusal_as_invalid
from desks.forms import OUTSIDE_AUTHORITY, validate_own_players
from players.models import Player
from publication.corrections.facts import player_to_correct


class MergeNumbersForm(forms.Form):
    """Cleans each number to its player. It stays unbound until it has both."""

    keep = forms.CharField(label=_("The number to keep"), max_length=40)
    drop = forms.CharField(label=_("The number to drop"), max_length=40)

    def __init__(self, actor: Actor, keep: str, drop: str) -> None:
        numbers = {"keep": keep, "drop": drop}
        super().__init__(numbers if keep and drop else None, initial=numbers)
        self.actor = actor

    @property
    def names_anothers_player(self) -> bool:
        return any(self.has_error(name, OUTSIDE_AUTHORITY) for name in self.fields)

    def clean_keep(self) -> Player:
        return self._find_player(self.cleaned_data["keep"])

    def clean_drop(self) -> Player:
        return self._find_player(self.cleaned_data["drop"])

    def _find_player(self, number: str) -> Player:
        validate_own_players(self.actor, [number])
        with refusal_as_invalid():
            return player_to_correct(self.actor, number)
