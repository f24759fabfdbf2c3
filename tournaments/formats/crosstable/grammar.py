"""Reads one result cell of a crosstable, before the table's scale and numbering are known.

To teach the office another way to write a game, add a pattern to `_GAME_PATTERNS`.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from common.spreadsheets.cells import to_half_width
from tournaments.formats.shared.fields import doubled_points
from tournaments.formats.shared.mirroring import DRAW, LOSS, WIN, ResultKind

MAX_CELL_LENGTH = 40


class PrintedResult(NamedTuple):
    """A game or a bye. It has `points` or a `score`, or neither if no result is printed."""

    opponent: int | None
    colour: str = ""  # As printed: `b` is black in English and white in French.
    points: int | None = None  # Twice the printed points, where the result is a number.
    score: int | None = None  # In half points, where the result is a sign or a word.
    kind: ResultKind = "played"


class _SignMeaning(NamedTuple):
    score: int
    kind: ResultKind = "played"


# Signs in the place of the points, as in `19b+`.
_RESULT_SIGNS = {
    **dict.fromkeys("胜勝", _SignMeaning(WIN)),
    **dict.fromkeys("=x和平", _SignMeaning(DRAW)),
    **dict.fromkeys("负負", _SignMeaning(LOSS)),
    "+": _SignMeaning(WIN, "forfeit"),
    "d": _SignMeaning(DRAW, "forfeit"),
    "-": _SignMeaning(LOSS, "forfeit"),
    "?": _SignMeaning(DRAW, "question-mark"),
}
# Signs before the opponent, as in `+16b`. Here + and - are played games.
_LEADING_SIGNS = {
    **dict.fromkeys("+w胜", _SignMeaning(WIN)),
    **dict.fromkeys("=d和", _SignMeaning(DRAW)),
    **dict.fromkeys("-l负", _SignMeaning(LOSS)),
    **dict.fromkeys(">x", _SignMeaning(WIN, "forfeit")),
    **dict.fromkeys("<f", _SignMeaning(LOSS, "forfeit")),
}

# Signs after a colon, as in `4:W`. Here D is a played draw, and = an unplayed one.
_COLON_SIGNS = {
    "w": _SignMeaning(WIN),
    "d": _SignMeaning(DRAW),
    "l": _SignMeaning(LOSS),
    "+": _SignMeaning(WIN, "forfeit"),
    "=": _SignMeaning(DRAW, "forfeit"),
    "-": _SignMeaning(LOSS, "forfeit"),
}

_OPPONENT = "(?P<opponent>[0-9]{1,6})"
_COLOUR = "(?P<colour>[wbszncčбч白黑先后後])"
_POINTS = r"1/2|[0-9]{1,3}(?:[.,][05]0?|½)?|[.,]5|½"
_RESULT = (
    rf"(?P<result>{_POINTS}|[-+=x?d胜勝和平负負])"
    # In draughts, `1+` and `1-` are draws. An `f`, `k` or `r` marks a forfeit.
    r"(?:(?<=1)[-+]|(?P<forfeit> ?(?:ff?|k|r)\b))?"
)
# The first that fits the whole cell, in lower case, is taken. Each has the group `opponent`, and
# may have `colour`, `forfeit`, and one of `result`, a leading `sign` and a `colon_sign`.
_GAME_PATTERNS = [
    # 16w1, 81 b 1, 74 - +, 5 0
    re.compile(rf"{_OPPONENT}(?: ?{_COLOUR} ?| - | |(?=[^0-9.,/])){_RESULT}"),
    re.compile(rf"{_RESULT} ?/ ?{_OPPONENT} ?{_COLOUR}?"),  # 2/23w
    re.compile(rf"{_COLOUR} ?{_OPPONENT}[ /:]{_RESULT}"),  # w 16 1
    re.compile(rf"(?P<sign>[-+=<>胜和负]) ?{_OPPONENT} ?{_COLOUR}"),  # +16b
    re.compile(rf"(?P<sign>[-+=<>]) ?{_COLOUR} ?{_OPPONENT}"),  # +W16
    re.compile(rf"(?P<sign>[wdlxf胜和负]) ?{_OPPONENT}"),  # W16
    re.compile(rf"(?P<sign>[-+=])(?P<forfeit>f) ?{_OPPONENT}"),  # +F16
    re.compile(r"(?P<sign>[-+=]) ?(?P<opponent>)(?:[fhz]pb|pab|bye)"),  # +PAB, a bye.
    re.compile(r"(?P<opponent>[0-9]{0,6}) ?: ?(?P<colon_sign>[-+=wdl])"),  # 16:W
    re.compile(rf"{_OPPONENT} ?: ?(?P<result>{_POINTS})"),  # 16:1
    re.compile(rf"{_OPPONENT} ?(?:{_COLOUR}|:)"),  # 16w, 16: are paired, with no result yet.
]
_BYE_WORDS = "bye|free|rest|dummy|spielfrei|exempt|exe|vrij|轮空|輪空|空|退赛|缺席|未编排|休"
_BYE = re.compile(
    rf"(?:[-+*/.(): ]|0+[wb ]|[bfhuz]\b|{_BYE_WORDS})*"
    rf"(?P<points>{_POINTS}|[=x?胜])?(?:[-/ ]+0*[wb]?| ?bye)?"
)
_CONCEDED = re.compile(r"[(]?[弃棄][权權]?[)]?")
_BETWEEN_GAMES = re.compile(r"[,;/&]? |[;&]")

_GRID_RESULT = re.compile(r"0[.,]5|[-+=x?胜勝和平负負½]|[0-9]")
_GRID_FORFEIT = re.compile(r"(?<=^[0-2])[kf]$")
_GRID_ZERO_DECIMAL = re.compile(r"(?<=[0-9])\.0\b")
_GRID_OPPONENTS_POINTS = re.compile(r"(?<=[0-9½])[:-](?:0[.,]5|[0-9½])")  # The `:0` of `2:0`.
_GRID_SEPARATORS = " ,;/*\\"


@lru_cache(maxsize=2**16)
def parse_round_cell(printed: str) -> tuple[PrintedResult, ...] | None:
    """Returns the game, or the two games, in a round's cell. None if it cannot be read."""
    plain = " ".join(to_half_width(printed).casefold().split())
    if len(plain) > MAX_CELL_LENGTH:
        return None
    result = _parse_game_or_bye(plain)
    if result:
        return (result,)

    pieces = _BETWEEN_GAMES.split(plain)
    if len(pieces) != 2:
        return None
    first, second = map(_parse_game_or_bye, pieces)
    if first and first.opponent and second and second.opponent:
        return (first, second)
    return None


def _parse_game_or_bye(plain: str) -> PrintedResult | None:
    conceded = bool(_CONCEDED.search(plain))
    plain = " ".join(_CONCEDED.sub(" ", plain).split())
    if conceded and re.fullmatch(_OPPONENT, plain):
        return PrintedResult(opponent=int(plain) or None, kind="conceded")

    groups = _match_game(plain)
    if groups:
        return _build_result(
            opponent=int(groups["opponent"] or 0),
            colour=groups.get("colour", ""),
            points=groups.get("result", ""),
            sign=_find_sign(groups),
            forfeit=bool(groups.get("forfeit")),
            conceded=conceded,
        )
    bye = _BYE.fullmatch(plain)
    if bye:
        return PrintedResult(opponent=None, points=doubled_points(bye["points"] or ""))
    return None


def _find_sign(groups: dict[str, str]) -> _SignMeaning | None:
    if "sign" in groups:
        return _LEADING_SIGNS[groups["sign"]]
    if "colon_sign" in groups:
        return _COLON_SIGNS[groups["colon_sign"]]
    return _RESULT_SIGNS.get(groups.get("result", ""))


def _match_game(plain: str) -> dict[str, str] | None:
    """Returns the groups of the first pattern that fits."""
    if plain == "1/2":  # A half-point bye, not a point against player 2.
        return None
    for pattern in _GAME_PATTERNS:
        found = pattern.fullmatch(plain)
        if found:
            return found.groupdict(default="")
    return None


def _build_result(
    *,
    opponent: int,
    colour: str,
    points: str,
    sign: _SignMeaning | None,
    forfeit: bool,
    conceded: bool,
) -> PrintedResult:
    kind: ResultKind = "played"
    if conceded:
        kind = "conceded"
    elif forfeit:
        kind = "forfeit"
    elif sign:
        kind = sign.kind
    return PrintedResult(
        opponent=opponent or None,
        colour=colour,
        points=None if sign else doubled_points(points),
        score=sign.score if sign else None,
        kind=kind,
    )


def is_game(printed: str) -> bool:
    """Returns whether a cell can only be a game, as `16w1` and `16:W` can."""
    if not printed or printed.isdigit():
        return False
    results = parse_round_cell(printed)
    if not results:
        return False
    first = results[0]
    has_result = first.points is not None or first.score is not None
    has_colon_sign = ":" in printed and first.score is not None
    return bool(first.opponent and (first.colour or has_colon_sign) and has_result)


def parse_grid_cell(
    printed: str, opponent: int, points_for_win: int
) -> tuple[PrintedResult, ...] | None:
    """Returns a result for each cycle in a cell such as `1`, `1 ½` or `10`. None if unreadable."""
    plain = to_half_width(printed[:MAX_CELL_LENGTH]).casefold()
    plain, conceded = _CONCEDED.subn(" ", plain)
    plain, forfeit = _GRID_FORFEIT.subn("", plain)
    if points_for_win == 1:
        plain = plain.replace("1/2", "½")
    plain = _GRID_ZERO_DECIMAL.sub(" ", plain)
    plain = _GRID_OPPONENTS_POINTS.sub(" ", plain)
    if _GRID_RESULT.sub("", plain).strip(_GRID_SEPARATORS):
        return None

    results = _GRID_RESULT.findall(plain)
    if conceded and not results:
        results = ["-"]
    return tuple(
        _build_result(
            opponent=opponent,
            colour="",
            points=result,
            sign=_RESULT_SIGNS.get(result),
            forfeit=bool(forfeit),
            conceded=bool(conceded),
        )
        for result in results
    )
