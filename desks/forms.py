"""What the forms of every desk share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext

from accounts.actors import Actor
from accounts.models import Authority
from accounts.places.authorities import find_authority
from common.findings import Refusal, text
from common.forms import refusal_as_invalid
from players.models import Player
from rating_engine import RULEBOOKS
from tournaments.access import systems_of

MOST_NUMBERS_NAMED = 20
OUTSIDE_AUTHORITY = "outside-authority"


def clean_own_authority(actor: Actor, path: str) -> Authority:
    """Returns the authority that a field names. One outside the actor's own is invalid."""
    with refusal_as_invalid():
        authority = find_authority(path)
        if not actor.covers(authority.path):
            raise Refusal(text("“%(value)s” is outside your authority.", value=authority))
    return authority


def validate_own_players(actor: Actor, numbers: Iterable[str]) -> None:
    """Makes a field invalid if any of its numbers is that of another authority's player."""
    players = Player.objects.filter(number__among=set(numbers))
    # A merged number stands for the kept record too.
    homes = players.values_list("number", "home__path").union(
        players.exclude(merged_into=None).values_list("number", "merged_into__home__path")
    )
    outside = sorted({number for number, path in homes if not actor.covers(path)})
    if outside:
        message = gettext("These players are outside your authority: %(numbers)s.")
        named = ", ".join(outside[:MOST_NUMBERS_NAMED])
        raise forms.ValidationError(message, code=OUTSIDE_AUTHORITY, params={"numbers": named})


def date_field(label: Any, **options: Any) -> forms.DateField:
    """Returns a date field that uses the browser's date picker."""
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


def system_choices(actor: Actor) -> list[tuple[str, str]]:
    """Returns the rating systems that the actor works in, as a field's choices."""
    return [(system, gettext(RULEBOOKS[system].title)) for system in systems_of(actor)]
