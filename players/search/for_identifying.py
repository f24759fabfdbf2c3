"""Searching the whole register for the player whom an entrant may be."""

from accounts.actors import Actor
from players import names
from players.merged import kept_ids, players_by_id
from players.models import Player, SearchKey
from players.privacy.allowance import count_guesses
from players.privacy.disclosure import FoundPlayer, disclose, seen_by
from players.search.index import WHOLE_NAME
from players.search.searching import LONGEST_QUERY, PAGE_SIZE, search_public, search_staff


def search_for_entrant(actor: Actor, query: str, size: int = PAGE_SIZE) -> list[Player]:
    """Returns the players found, as the actor may see them: the actor's own come first.

    Outside the actor's authority, a masked player is found only by number or by the whole name.
    A part of a name, or initials, would let the name be spelt out a letter at a time.
    """
    query = query.strip()[:LONGEST_QUERY]
    if not query:
        return []
    count_guesses(actor, [query])
    own_ids = [player.pk for player in search_staff(query, size=size, within=actor).players]
    named_ids = _ids_by_whole_name(query, size)
    public_ids = [player.id for player in search_public(query, size=size).players]
    ids = list(dict.fromkeys(own_ids + named_ids + public_ids))[:size]
    players = players_by_id(ids)
    found = [FoundPlayer(players[pk], query if pk in named_ids else "") for pk in ids]
    disclose(actor, found)
    return [seen_by(actor, each.player, each.given_name) for each in found]


def _ids_by_whole_name(query: str, size: int) -> list[int]:
    spelling = names.with_plain_u(names.fold(query))
    keys = SearchKey.objects.filter(key=WHOLE_NAME + spelling).order_by("player")
    rows = keys.values_list("player", "player__name")[:size]
    # The index files initials as whole names too.
    ids = [pk for pk, name in rows if names.names_agree(query, name)]
    return list(kept_ids(ids).values())
