"""`players.privacy.disclosure` for a template whose rows come straight from a query."""

from django import template

from accounts.actors import Actor
from accounts.models import User
from players.models import Player
from players.privacy.disclosure import seen_by

register = template.Library()


@register.filter
def name_seen_by(player: Player, user: User) -> str:
    return seen_by(Actor.of(user), player).name
