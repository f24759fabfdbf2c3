"""Finds players by number, by any part of a Chinese name, by pinyin or initials, or by Latin name.

Results come in the index's own order (whole names before parts of names), so a page costs the same
whether ten players match or ten thousand. That is also why they are not counted.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from accounts.actors import Actor
from common.db.prepared import PreparedQuery
from players import names
from players.merged import kept_ids
from players.models import Player, SearchKey
from players.privacy.public import PublicPlayer, name_is_public, public_players
from players.search.index import NAME_PART, NUMBER, WHOLE_NAME, number_key

PAGE_SIZE = 20
MOST_RESULTS = 2000
LONGEST_QUERY = 100
LAST_CHARACTER = "\U0010ffff"

PlayerType = TypeVar("PlayerType")


class SearchResults(NamedTuple, Generic[PlayerType]):
    players: list[PlayerType]
    page: int
    has_more: bool


def search_public(query: str, page: int = 1, size: int = PAGE_SIZE) -> SearchResults[PublicPlayer]:
    """Returns a page of players for the public, who find a masked player by number only."""
    wanted = _count_needed(page, size)
    ids = _find_ids(query, wanted, by_number=Q(), by_name=name_is_public("player__"))
    results = _page_of(ids, page, size)
    players = public_players(results.players) if results.players else {}
    return _with_players(results, players)


def search_public_among(query: str, players: Collection[int]) -> list[int]:
    """Returns the keys of those of these players whom the public's search finds."""
    among = Q(player__among=players)
    by_name = among & name_is_public("player__")
    return _find_ids(query, MOST_RESULTS, by_number=among, by_name=by_name)


def search_staff(
    query: str, page: int = 1, size: int = PAGE_SIZE, within: Actor | None = None
) -> SearchResults[Player]:
    """Returns a page of players for staff, who also find masked players, and FIDE and FMJD IDs.

    `within` keeps to the players of that actor's authority.
    """
    players = Player.objects.select_related("home")
    allowed = Q()
    if within:
        players = players.filter(within.covering("home__path"))
        allowed = within.covering("player__home__path")
    ids = _find_ids(query, _count_needed(page, size), by_number=allowed, by_name=allowed)
    folded = names.fold(query)
    if folded.isdigit():
        holders = players.filter(Q(fide_id=folded) | Q(fmjd_id=folded))
        kept = kept_ids(holders.values_list("id", flat=True))
        ids = _without_repeats([*kept.values(), *ids])
    results = _page_of(ids, page, size)
    return _with_players(results, players.in_bulk(results.players))


def _count_needed(page: int, size: int) -> int:
    """Returns how many players fill the pages up to this one, and show whether there is another."""
    return min(max(page, 1) * size + 1, MOST_RESULTS)


def _page_of(ids: list[int], page: int, size: int) -> SearchResults[int]:
    page = max(page, 1)
    end = page * size
    return SearchResults(players=ids[end - size : end], page=page, has_more=len(ids) > end)


def _with_players(
    ids: SearchResults[int], players: dict[int, PlayerType]
) -> SearchResults[PlayerType]:
    in_order = [players[pk] for pk in ids.players if pk in players]
    return SearchResults(players=in_order, page=ids.page, has_more=ids.has_more)


def _without_repeats(ids: list[int]) -> list[int]:
    return list(dict.fromkeys(ids))


def _find_ids(query: str, wanted: int, by_number: Q, by_name: Q) -> list[int]:
    """Returns up to `wanted` players' ids. The two filters say who may be found in each way."""
    folded = names.fold(query[:LONGEST_QUERY])
    if not folded:
        return []
    spelling = names.with_plain_u(folded)
    name_prefixes = {WHOLE_NAME + spelling: by_name, NAME_PART + spelling: by_name}
    number_prefixes = {NUMBER + folded: by_number}
    if folded.isalpha():
        # Numbers come last, or ZJ0001 to ZJ9999 would bury everyone with the initials zj.
        prefixes = name_prefixes | number_prefixes
    else:
        prefixes = number_prefixes | name_prefixes
    ids: list[int] = []
    for prefix, allowed in prefixes.items():
        ids = _without_repeats(ids + _ids_with_prefix(prefix, allowed, wanted))
        if len(ids) >= wanted:
            break
    return ids[:wanted]


def _ids_with_prefix(prefix: str, allowed: Q, wanted: int) -> list[int]:
    """Reads one range of the index, until it has given `wanted` players or has ended."""
    limit = 2 * wanted  # Several keys may lead to one player.
    while True:
        rows = _keys_between(allowed, limit)(prefix, prefix + LAST_CHARACTER)
        kept = _allowed_kept_ids([pk for pk, merged_into in rows if merged_into], allowed)
        ids = []
        for pk, merged_into in rows:
            if not merged_into:
                ids.append(pk)
            elif pk in kept:
                ids.append(kept[pk])
        ids = _without_repeats(ids)
        if len(ids) >= wanted or len(rows) < limit:
            return ids
        limit *= 4


@lru_cache(maxsize=64)  # The public's filter changes once a day.
def _keys_between(allowed: Q, limit: int) -> PreparedQuery:
    def matches(first: str, beyond: str) -> QuerySet[SearchKey, Any]:
        keys = SearchKey.objects.filter(allowed, key__gte=first, key__lt=beyond)
        return keys.order_by("key", "player").values_list("player", "player__merged_into")[:limit]

    return PreparedQuery(matches)


def _allowed_kept_ids(merged_ids: list[int], allowed: Q) -> dict[int, int]:
    """Returns the kept id of each merged record whose kept player passes the filter.

    A merged record's name must not lead to a player who could not be found by their own.
    """
    if not merged_ids:
        return {}
    kept = kept_ids(merged_ids)
    numbers = Player.objects.filter(id__among=kept.values()).values_list("number", flat=True)
    keys = SearchKey.objects.filter(allowed, key__among=[number_key(each) for each in numbers])
    allowed_ids = set(keys.values_list("player", flat=True))
    return {pk: kept_id for pk, kept_id in kept.items() if kept_id in allowed_ids}
