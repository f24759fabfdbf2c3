"""The search index: every key by which a player can be found, so that any search is the prefix of a key.

A key starts with its kind. For 王小明, number P7, they are `#p7`; `=王小明`, `=wangxiaoming`, `=wxm`; and `~小明`,
`~明`, `~xiaomingwang`, `~ming`.
"""

from collections.abc import Sequence
from operator import itemgetter

from common.db.bulk import insert_rows
from players import names
from players.models import Player, SearchKey

NUMBER, WHOLE, PART = "#", "=", "~"
PLAYERS_AT_ONCE = 25_000


def name_keys(name: str) -> set[str]:
    keys = set()
    chinese = names.is_chinese(name)
    if chinese:
        written = names.fold(name)
        keys = {WHOLE + written, *[PART + written[start:] for start in range(1, len(written))]}
    for parts in names.pronunciations(name):
        keys.add(WHOLE + names.plain_u("".join(parts)))
        if len(parts) > 1:
            keys.add(WHOLE + "".join([part[:1] for part in parts]))
            keys.update([PART + each for each in names.turned(name, parts)])
        if chinese and len(parts) > 2:
            keys.add(PART + parts[-1])
    return keys


def add_to_index(players: Sequence[Player]) -> None:
    for start in range(0, len(players), PLAYERS_AT_ONCE):
        rows = []
        for player in players[start : start + PLAYERS_AT_ONCE]:
            pk = player.pk
            rows.append((NUMBER + names.fold(player.number), pk))
            rows += [(key, pk) for key in name_keys(player.name)]
        rows.sort(key=itemgetter(0))  # An index takes rows in its own order several times faster.
        insert_rows(SearchKey, ("key", "player_id"), rows)


def renew_in_index(players: Sequence[Player]) -> None:
    if players:
        SearchKey.objects.filter(player__among=[player.pk for player in players]).delete()
        add_to_index(players)
