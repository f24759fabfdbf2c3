"""What the columns of a table with a row for each game may be called.

To teach the office another header, add it here. A player's own columns have the names in
`PLAYER_HEADERS`, either with a side (白方单位) or once for each side.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from common.spreadsheets.headers import Aliases, header_key
from tournaments.formats.shared.fields import PLAYER_FIELDS
from tournaments.formats.tables.headers import GAME_HEADERS, column_role

SIDES = ("white", "black")
_SIDE_WORDS = {
    "white": "white|weiss|blancs|blancas|player1|[先红紅白][手方棋]|执[白先]|^白|[白先]$",
    "black": "black|schwarz|noirs|negras|player2|[后後黑][手方棋]|执[黑后]|^黑|[黑后]$",
}
_GAME_COLUMNS = Aliases(
    {
        "round": [*GAME_HEADERS["round"], "轮数", "輪次", "Rnd", "Round no", "Runde"],
        "outcome": [
            *GAME_HEADERS["outcome"],
            *("比赛结果", "对局结果", "本轮成绩", "本轮得分", "胜负", "結果", "成績", "先:后"),
            *("Res", "Results", "Ergebnis", "Resultado", "Résultat"),
        ],
        "played": GAME_HEADERS["played"],
        "rated": GAME_HEADERS["rated"],
        "board": ["台号", "台次", "台", "桌号", "桌次", "Bo", "Bd", "Br", "Table", "Board no"],
        "group": ["组别", "組別", "Section"],
        "score": ["得分"],  # The game's points, unless another column has the result.
        "points": ["上轮积分", "赛前积分", "累计积分", "当前积分", "累积分", "总积分"],
    }
)
GAME_ROLES = ("round", "outcome", "played", "rated", "board", "group")
# A rank or a count of byes on a pairing sheet is not the final one.
SIDE_ROLES = (
    *(field for field in PLAYER_FIELDS if field not in ("rank", "byes", "bye_rounds")),
    "points",
)


class HeaderMeaning(NamedTuple):
    side: str | None
    role: str | None


@lru_cache(maxsize=4096)
def header_meaning(header: str) -> HeaderMeaning:
    """Returns the side that a header names, if any, and what its column holds."""
    key = header_key(header)
    role = _role(key)
    sides = [side for side in SIDES if re.search(_SIDE_WORDS[side], key)]
    if role or len(sides) != 1:
        return HeaderMeaning(side=None, role=role)
    rest = re.sub(_SIDE_WORDS[sides[0]], "", key)
    role = _role(rest) if rest else "name"
    return HeaderMeaning(side=sides[0], role="score" if role == "outcome" else role)


def _role(key: str) -> str | None:
    return _GAME_COLUMNS.field(key) or column_role(key)
