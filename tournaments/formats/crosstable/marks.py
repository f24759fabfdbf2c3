"""What one cell of a crosstable prints, before the scale and the opponents' numbering are known."""

import re
from functools import lru_cache
from typing import NamedTuple

from common.findings import Text, text
from common.spreadsheets.cells import narrow
from tournaments.formats.shared.assembly import doubled_points
from tournaments.formats.shared.mirror import Kind


class Mark(NamedTuple):
    opponent: int | None
    colour: str  # As printed: `b` is black in English and white in French.
    points: int | None  # Twice the printed points, where the result is a number;
    score: int | None  # or in halves, where it is a sign or a word.
    kind: Kind = "played"


_SIGNS: dict[str, tuple[int, Kind]] = {
    **dict.fromkeys("胜勝", (2, "played")),
    **dict.fromkeys("=x和平", (1, "played")),
    **dict.fromkeys("负負", (0, "played")),
    "+": (2, "forfeit"),
    "-": (0, "forfeit"),
    "?": (1, "blurred"),
    "d": (1, "forfeit"),
}
_LEADING_SIGNS: dict[str, tuple[int, Kind]] = _SIGNS | {
    **dict.fromkeys("+w", (2, "played")),
    **dict.fromkeys("-l", (0, "played")),
    **dict.fromkeys(">x", (2, "forfeit")),
    **dict.fromkeys("<f", (0, "forfeit")),
    "d": (1, "played"),
}
_OPPONENT = "(?P<opponent>[0-9]{1,6})"
_COLOUR = "(?P<colour>[wbszncčбч白黑先后後])"
_POINTS = r"1/2|[0-9]{1,3}(?:[.,][05]0?|½)?|[.,]5|½"
_RESULT = rf"(?P<result>{_POINTS}|[-+=x?d胜勝和平负負])(?:(?<=1)[-+]|(?P<forfeit> ?(?:ff?|k|r)\b))?"  # 1+ is a draw.
_GAMES = [
    re.compile(pattern)
    for pattern in (
        rf"{_OPPONENT}(?: ?{_COLOUR} ?| - | |(?=[^0-9.,/])){_RESULT}",  # 16w1, 81 b 1, 74 - +, 5 0
        rf"{_RESULT} ?/ ?{_OPPONENT} ?{_COLOUR}?",  # 2/23w
        rf"{_COLOUR} ?{_OPPONENT}[ /:]{_RESULT}",  # w 16 1
        rf"(?P<sign>[-+=<>胜和负]) ?{_OPPONENT} ?{_COLOUR}",  # +16b
        rf"(?P<sign>[-+=<>]) ?{_COLOUR} ?{_OPPONENT}",  # +W16
        rf"(?P<sign>[wdlxf胜和负]) ?{_OPPONENT}",  # W16
        rf"{_OPPONENT} ?{_COLOUR}",  # Paired, with no result yet.
    )
]
_BYE_WORDS = "bye|free|rest|dummy|spielfrei|exempt|exe|vrij|轮空|輪空|空|退赛|缺席|未编排|休"
_BYE = re.compile(
    rf"(?:[-+*/.() ]|0+[wb ]|[bfhuz]\b|{_BYE_WORDS})*"
    rf"(?P<points>{_POINTS}|[=x?胜])?(?:[-/ ]+0*[wb]?| ?bye)?"
)
_CONCEDED = re.compile(r"[(]?[弃棄][权權]?[)]?")
_GRID_RESULT = re.compile(r"0[.,]5|[-+=x?胜勝和平负負½]|[0-9]")


@lru_cache(maxsize=2**16)
def round_marks(printed: str) -> tuple[Mark, ...] | None:
    """The game, or the two games, in a round's cell. None if it cannot be read."""
    plain = " ".join(narrow(printed).casefold().split())
    if len(plain) > 40:
        return None
    if mark := _round_mark(plain):
        return (mark,)
    halves = re.split(r"[,;/&]? |[;&]", plain)
    marks = [mark for half in halves if (mark := _round_mark(half)) and mark.opponent]
    return tuple(marks) if len(marks) == len(halves) == 2 else None


def _round_mark(plain: str) -> Mark | None:
    plain, conceded = _CONCEDED.subn(" ", plain)
    plain = " ".join(plain.split())
    if conceded and re.fullmatch(_OPPONENT, plain):
        return Mark(int(plain) or None, "", None, None, "conceded")
    found = next(filter(None, (pattern.fullmatch(plain) for pattern in _GAMES)), None)
    if found and plain != "1/2":
        parts = found.groupdict()
        result = parts.get("result") or ""
        sign = _LEADING_SIGNS[parts["sign"]] if "sign" in parts else _SIGNS.get(result)
        mark = _mark(
            int(parts["opponent"]), result, sign, bool(parts.get("forfeit")), bool(conceded)
        )
        return mark._replace(colour=parts.get("colour") or "")
    if bye := _BYE.fullmatch(plain):
        return Mark(None, "", doubled_points(bye["points"] or ""), None)
    return None


def _mark(
    opponent: int, result: str, sign: tuple[int, Kind] | None, forfeit: bool, conceded: bool
) -> Mark:
    kind: Kind = "conceded" if conceded else "forfeit" if forfeit else sign[1] if sign else "played"
    points, score = (None, sign[0]) if sign else (doubled_points(result), None)
    return Mark(opponent or None, "", points, score, kind)


def is_game(printed: str) -> bool:
    """Whether a cell can hardly be anything but a game."""
    marks = round_marks(printed) if printed and not printed.isdigit() else None
    return bool(
        marks
        and marks[0].opponent
        and marks[0].colour
        and (marks[0].points, marks[0].score) != (None, None)
    )


def grid_marks(printed: str, opponent: int, points_for_win: int) -> tuple[Mark, ...] | None:
    """A result for each cycle: `1`, `1 ½`, `10`. In `2:0` the second figure is the opponent's."""
    plain, conceded = _CONCEDED.subn(" ", narrow(printed[:40]).casefold())
    plain, forfeit = re.subn(r"(?<=^[0-2])[kf]$", "", plain)
    if points_for_win == 1:
        plain = plain.replace("1/2", "½")
    plain = re.sub(r"(?<=[0-9½])[:-](?:0[.,]5|[0-9½])", " ", re.sub(r"(?<=[0-9])\.0\b", " ", plain))
    if re.sub(r"[ ,;/*\\]", "", _GRID_RESULT.sub("", plain)):
        return None
    results = _GRID_RESULT.findall(plain) or (["-"] if conceded else [])
    return tuple(
        _mark(opponent, result, _SIGNS.get(result), bool(forfeit), bool(conceded))
        for result in results
    )


def not_a_result(printed: str, example: str) -> Text:
    return text(
        "“%(cell)s” is not a result. Write it as in “%(example)s”; if the spreadsheet changed it to a date or "
        "a formula, format the column as text first.",
        cell=printed[:40],
        example=example,
    )
