"""The search index: every key by which a player is found. Any search is the prefix of a key.

A key starts with its kind. 王小明, number P7, has these:

    number        #p7
    whole name    =王小明  =wangxiaoming  =wxm
    name part     ~小明  ~明  ~xiaomingwang  ~ming
"""

from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter

from common.db.bulk import insert_rows
from players import names
from players.models import Player, SearchKey
from players.new_player import PlayerRecord

NUMBER = "#"
WHOLE_NAME = "="
NAME_PART = "~"
PLAYERS_AT_ONCE = 25_000

# Each name's keys, a line each. As separate strings they would take six times the memory.
PackedKeys = Mapping[str, bytes]


def number_key(number: str) -> str:
    return NUMBER + names.fold(number)


def name_keys(name: str) -> set[str]:
    keys = set()
    for spelling in {name, *names.split_scripts(name)}:
        keys |= _spelling_keys(spelling)
    return keys


def _spelling_keys(name: str) -> set[str]:
    keys = set()
    is_chinese = names.is_chinese(name)
    if is_chinese:
        characters = names.fold(name)
        keys.add(WHOLE_NAME + characters)
        keys.update(NAME_PART + characters[start:] for start in range(1, len(characters)))
    for parts in names.pronunciations(name):
        keys.add(WHOLE_NAME + names.with_plain_u("".join(parts)))
        if len(parts) > 1:
            initials = "".join(part[:1] for part in parts)
            keys.add(WHOLE_NAME + initials)
            keys.update(NAME_PART + order for order in names.other_orders(name, parts))
        if is_chinese and len(parts) > 2:
            keys.add(NAME_PART + parts[-1])
    return keys


def pack_name_keys(names_to_index: Iterable[str]) -> PackedKeys:
    """Works out names' keys ahead of `add_to_index`."""
    return {name: "\n".join(name_keys(name)).encode() for name in names_to_index}


def add_to_index(players: Sequence[PlayerRecord], packed: PackedKeys | None = None) -> None:
    for start in range(0, len(players), PLAYERS_AT_ONCE):
        rows = []
        for player in players[start : start + PLAYERS_AT_ONCE]:
            lines = packed.get(player.name) if packed else None
            keys_of_name = lines.decode().split("\n") if lines else name_keys(player.name)
            keys = [number_key(player.number), *keys_of_name]
            rows += [(key, player.id) for key in keys]
        # Sorted by key: an index takes rows in its own order several times faster.
        rows.sort(key=itemgetter(0))
        insert_rows(SearchKey, ("key", "player_id"), rows)


def renew_in_index(players: Sequence[Player]) -> None:
    """Replaces the keys of players whose names have changed."""
    if players:
        SearchKey.objects.filter(player__among=[player.pk for player in players]).delete()
        add_to_index(players)
