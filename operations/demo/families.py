"""A family's link for the demo."""

from accounts.actors import COMMAND_LINE
from families.links import FamilyCard, add_link
from players.models import Player
from players.privacy.public import name_is_public
from ratings.models import ListEntry


def make_family_card() -> FamilyCard:
    """Makes a link for the masked child with the most rated games."""
    masked = Player.objects.filter(merged_into=None).exclude(name_is_public())
    entries = ListEntry.objects.filter(player__in=masked).exclude(rating=None)
    return add_link(COMMAND_LINE, entries.latest("games", "player").player.number)
