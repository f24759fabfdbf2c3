"""`players.disclosure` for a template whose rows come straight from a query."""

from django import template

from accounts.actors import Actor
from accounts.models import User
from players.disclosure import seen_by
from players.models import Player

register = template.Library()


@register.filter
def name_seen_by(player: Player, user: User) -> str:
    return seen_by(Actor.of(user), player).name
