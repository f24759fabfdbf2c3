"""Finding players by number, by any part of a Chinese name, by pinyin or initials, or by a Latin name.

Results come in the index's own order (whole names before parts of names), so a page costs the same whether ten
players match or ten thousand. That is also why they are not counted.
"""

from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import connection
from django.db.models import Q

from accounts.actors import Actor
from players import names
from players.merged import kept_ids
from players.models import Player, SearchKey
from players.privacy import PublicPlayer, named_q, public_players
from players.search.index import NUMBER, PART, WHOLE

PAGE_SIZE = 20
MOST_RESULTS = 2000
LONGEST_QUERY = 100
LAST_CHARACTER = "\U0010ffff"
FROM, UNTIL = "\tfrom", "\tuntil"  # Stand for a prefix's bounds; no other parameter can hold a tab.

Row = TypeVar("Row")


class SearchResults(NamedTuple, Generic[Row]):
    players: list[Row]
    page: int
    has_more: bool


def search_public(query: str, page: int = 1, size: int = PAGE_SIZE) -> SearchResults[PublicPlayer]:
    """Masked players are found by number only."""
    found = _find(query, _wanted(page, size), by_number=Q(), by_name=named_q("player__"))
    ids, page, has_more = _page_of(found, page, size)
    shown = public_players(ids) if ids else {}
    return SearchResults([shown[pk] for pk in ids], page, has_more)


def search_staff(
    query: str, page: int = 1, size: int = PAGE_SIZE, within: Actor | None = None
) -> SearchResults[Player]:
    """Finds masked players too, and by FIDE or FMJD ID. `within` keeps to the players of that actor's authority."""
    scope = within.covering("player__home__path") if within else Q()
    found = _find(query, _wanted(page, size), by_number=scope, by_name=scope)
    players = Player.objects.filter(
        within.covering("home__path") if within else Q()
    ).select_related("home")
    if (digits := names.fold(query)).isdigit():
        holders = players.filter(Q(fide_id=digits) | Q(fmjd_id=digits)).values_list("id", flat=True)
        found = list(dict.fromkeys([*kept_ids(holders).values(), *found]))
    ids, page, has_more = _page_of(found, page, size)
    shown = players.in_bulk(ids)
    return SearchResults([shown[pk] for pk in ids if pk in shown], page, has_more)


def _wanted(page: int, size: int) -> int:
    return min(max(page, 1) * size + 1, MOST_RESULTS)


def _page_of(ids: list[int], page: int, size: int) -> SearchResults[int]:
    page = max(page, 1)
    return SearchResults(ids[(page - 1) * size : page * size], page, len(ids) > page * size)


def _find(query: str, wanted: int, by_number: Q, by_name: Q) -> list[int]:
    folded = names.fold(query[:LONGEST_QUERY])
    if not folded:
        return []
    spelt = names.plain_u(folded)
    found: dict[int, None] = {}
    kinds = [(WHOLE + spelt, by_name), (PART + spelt, by_name)]
    # Without a digit, numbers come last: ZJ0001 to ZJ9999 would bury everyone with the initials zj.
    kinds.insert(len(kinds) if folded.isalpha() else 0, (NUMBER + folded, by_number))
    for prefix, allowed in kinds:
        if len(found) < wanted:
            found |= dict.fromkeys(_starting_with(prefix, allowed, wanted))
    return list(found)[:wanted]


@lru_cache(maxsize=256)
def _statement(allowed: Q, limit: int) -> tuple[str, tuple[Any, ...]]:
    """Compiled once, since building this query takes ten times as long as running it."""
    keys = SearchKey.objects.filter(allowed, key__gte=FROM, key__lt=UNTIL).order_by("key", "player")
    return keys.values_list("player", "player__merged_into")[:limit].query.sql_with_params()


def _starting_with(prefix: str, allowed: Q, wanted: int) -> list[int]:
    bounds = {FROM: prefix, UNTIL: prefix + LAST_CHARACTER}
    limit = 2 * wanted  # Several keys may lead to one player.
    while True:
        statement, parameters = _statement(allowed, limit)
        with connection.cursor() as cursor:
            cursor.execute(statement, [bounds.get(each, each) for each in parameters])
            rows = cursor.fetchall()
        kept = _kept_and_allowed([pk for pk, merged_into in rows if merged_into], allowed)
        ids = dict.fromkeys(
            kept[pk] if merged_into else pk
            for pk, merged_into in rows
            if not merged_into or pk in kept
        )
        if len(ids) >= wanted or len(rows) < limit:
            return list(ids)
        limit *= 4


def _kept_and_allowed(merged: list[int], allowed: Q) -> dict[int, int]:
    """A merged record's name must not lead to a player who could not be found by his own."""
    if not merged:
        return {}
    kept = kept_ids(merged)
    numbers = Player.objects.filter(id__among=kept.values()).values_list("number", flat=True)
    own_keys = SearchKey.objects.filter(
        allowed, key__among=[NUMBER + names.fold(number) for number in numbers]
    )
    passing = set(own_keys.values_list("player", flat=True))
    return {pk: into for pk, into in kept.items() if into in passing}
