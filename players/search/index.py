"""The search index: every key by which a player is found. Any search is the prefix of a key.

A key starts with its kind. 王小明, number P7, has these:

    number        #p7
    whole name    =王小明  =wangxiaoming  =wxm
    name part     ~小明  ~明  ~xiaomingwang  ~ming
"""

from array import array
from collections.abc import Iterable, Sequence

from common.batches import Spool, sorted_spool
from common.db.bulk import insert_rows
from players import names
from players.models import Player, SearchKey
from players.new_player import NewPlayer, PlayerRecord

NUMBER = "#"
WHOLE_NAME = "="
NAME_PART = "~"

KeyRow = tuple[str, int]  # A key, and whose it is.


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


def add_to_index(players: Iterable[PlayerRecord]) -> None:
    rows = ((key, player.id) for player in players for key in _keys_of(player))
    _insert_keys(sorted_spool(rows, KeyRow))


def _keys_of(player: PlayerRecord) -> list[str]:
    return [number_key(player.number), *name_keys(player.name)]


def _insert_keys(rows: Iterable[KeyRow]) -> None:
    """Sort them first: an index takes rows in its own order several times faster."""
    insert_rows(SearchKey, ("key", "player_id"), rows)


class PreparedKeys:
    """The keys of a file's names, worked out and sorted before its players have ids.

    There is a name for each row, which is empty if the row is not expected to be a new player.
    """

    def __init__(self, names_of_rows: Sequence[str]) -> None:
        self._is_prepared = [bool(name) for name in names_of_rows]
        named_rows = ((row, name) for row, name in enumerate(names_of_rows) if name)
        keys = ((key, row) for row, name in named_rows for key in name_keys(name))
        self._keys = sorted_spool(keys, KeyRow)

    def add_to_index(self, players_by_row: Iterable[tuple[int, NewPlayer]]) -> None:
        """Indexes stored players, each of whom is given after their row in the file."""
        ids = array("q", [0]) * len(self._is_prepared)  # By row. Others' keys are passed over.
        unprepared = []
        number_keys: Spool[KeyRow] = Spool(kind=KeyRow)
        for row, player in players_by_row:
            if self._is_prepared[row]:
                ids[row] = player.id or 0
                number_keys.append((number_key(player.number), ids[row]))
            else:
                unprepared.append(player)
        _insert_keys(sorted_spool(number_keys, KeyRow))
        _insert_keys((key, ids[row]) for key, row in self._keys if ids[row])
        add_to_index(unprepared)


def renew_in_index(players: Sequence[Player]) -> None:
    """Replaces the keys of players whose names have changed."""
    if players:
        SearchKey.objects.filter(player__among=[player.pk for player in players]).delete()
        add_to_index(players)
