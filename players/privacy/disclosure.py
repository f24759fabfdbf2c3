"""What a logged-in user may see of a player. Every desk takes other people's players from here.

An officer sees the whole record of a player whose home is within their authority. Anyone else sees
what the public does, except for a masked name in two cases:

- the player is within the user's authority;
- the user has given the name, which is then confirmed in the user's own spelling.

Both are disclosures. They are counted and logged when the user looks the player up.
"""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from accounts.actors import Actor
from players.models import Player
from players.names import names_agree
from players.privacy.allowance import count_disclosures
from players.privacy.public import is_masked, mask


class FoundPlayer(NamedTuple):
    """A player whom a look-up led to, with the name that the user gave, if any."""

    player: Player
    given_name: str = ""


def keeps_record(actor: Actor, player: Player) -> bool:
    """Says whether the actor is one of the player's own officers."""
    return actor.is_officer and actor.covers(player.home.path)


def seen_by(actor: Actor, player: Player, given_name: str = "") -> Player:
    """Returns the player without what the actor may not see. It is for showing, never for saving.

    It counts nothing, so it is for players who have been looked up before, such as an event's.
    """
    if keeps_record(actor, player):
        return player
    seen = copy(player)
    seen.birth_date = None
    seen.club = ""
    seen.home = copy(player.home)
    seen.home.path = player.home.public_path
    if not is_masked(player) or actor.covers(player.home.path):
        return seen
    # The user's own spelling, so that pinyin does not earn the characters.
    seen.name = given_name if _is_name_of(player, given_name) else mask(player.name)
    seen.fide_id = ""
    seen.fmjd_id = ""
    return seen


def disclose(actor: Actor, found: Iterable[FoundPlayer]) -> None:
    """Counts and logs the masked players among those found. Refuses past the actor's allowance."""
    numbers = {each.player.number for each in found if _is_disclosure(actor, each)}
    count_disclosures(actor, numbers)


def _is_disclosure(actor: Actor, found: FoundPlayer) -> bool:
    player = found.player
    if keeps_record(actor, player) or not is_masked(player):
        return False
    if actor.covers(player.home.path):
        return True
    # A name that only sounds the same shows no name, but still says much about it.
    return found.given_name not in ("", mask(player.name))


def _is_name_of(player: Player, given_name: str) -> bool:
    return bool(given_name) and names_agree(given_name, player.name)
