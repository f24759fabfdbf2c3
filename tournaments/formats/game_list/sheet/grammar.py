"""Reads the cells of a table with a row for each game."""

import re
from typing import NamedTuple

from common.findings import Refusal, text
from common.spreadsheets.cells import is_blank, parse_integer, tidy_name, to_half_width
from tournaments.formats.shared.fields import GAME_FIELDS, doubled_points, is_bye
from tournaments.formats.shared.messages import not_a_result
from tournaments.formats.tables.headers import round_number
from tournaments.report import HALF_POINTS, Outcome


class ListedResult(NamedTuple):
    outcome: Outcome
    played: bool = True
    scale: int | None = None  # The points for a win, if the cell shows them.
    rated: bool = True


_HALVES = ("½-½", "0.5-0.5", "0,5-0,5", ".5-.5", "1/2-1/2", "½", "1/2", "0.5")
_RESULTS = {
    "1-0": ListedResult("white", scale=1),
    "0-1": ListedResult("black", scale=1),
    **dict.fromkeys(_HALVES, ListedResult("draw", scale=1)),
    **dict.fromkeys(("2-0", "2+0"), ListedResult("white", scale=2)),
    "0-2": ListedResult("black", scale=2),
    **dict.fromkeys(("1-1", "1=1"), ListedResult("draw", scale=2)),
    **dict.fromkeys(("红胜", "黑负", "后负", "胜-负"), ListedResult("white")),
    **dict.fromkeys(("白负", "先负", "红负", "负-胜"), ListedResult("black")),
    **dict.fromkeys(("=", "=-=", "先和", "和-和"), ListedResult("draw")),
    **dict.fromkeys(("+-", "+--", "胜-弃权"), ListedResult("white", played=False)),
    **dict.fromkeys(("-+", "--+", "弃权-胜"), ListedResult("black", played=False)),
    **dict.fromkeys(("--", "---", "0-0", "弃权-弃权"), ListedResult("none", played=False)),
}
_RULINGS = ("½-0", "0-½", "0.5-0", "0-0.5", "1/2-0", "0-1/2")
_FORFEIT_MARK = re.compile(r"\(?(弃权?|ff?|k)\)?(?=$|-)")
_UNRATED_MARK = re.compile(r"(?<=[0-9½])u(?=$|-)")
_NO_OPPONENT = re.compile(
    r"\(?(not paired|unpaired|nicht ausgelost|absent|withdrawn|no opponent|free"
    r"|(half|full|zero|½|1/2|1|0)[- ]?(point|pt)? bye|requested bye|bye \(?[01½]\)?"
    r"|未编排|不编排|未配对|未参赛|无|无对手|空|空位|弃权|缺席|请假|退赛|退出|休息|0|-1)\)?",
    re.IGNORECASE,
)
_NOT_YET = re.compile(r"[-:*]?|vs\.?", re.IGNORECASE)
_SCORE = r"(?:[012½]|1/2|0[.,]5)"
_RESULT_IN_LINE = re.compile(rf"(?<![-:/.\w]){_SCORE} ?[-:] ?{_SCORE}(?![-:/.\w])")


def _plain_result(cell: str) -> str:
    plain = to_half_width(cell).casefold().replace(" ", "")
    plain = re.sub("[:比]", "-", plain).replace("+/-", "+-").replace("-/+", "-+")
    return re.sub(r"(?<=[0-9])[.,]0(?![0-9])", "", plain)


def parse_result(cell: str) -> ListedResult:
    """Reads a result such as `1-0`, `2:0`, `½:½`, `+/-`, `1F-0F` or `白胜`."""
    marked, unrated = _UNRATED_MARK.subn("", _plain_result(cell))
    plain, forfeit = _FORFEIT_MARK.subn("", marked)
    result = _RESULTS.get(marked) or _RESULTS.get(plain)
    if plain in _RULINGS:
        message = text(
            "“%(cell)s” is a draw against a loss. If that is a slip, fix it. If it is the "
            "arbiter's ruling, the game cannot be rated: write 0-0.",
            cell=cell[:40],
        )
        raise Refusal(message)
    if result is None:
        try:
            result = ListedResult(GAME_FIELDS["outcome"](cell))
        except Refusal as cause:
            raise Refusal(not_a_result(cell, example="1-0")) from cause
    played = result.played and result.outcome != "none" and not forfeit
    return result._replace(played=played, rated=not unrated)


def holds_result(line: str) -> bool:
    """Returns whether a result in figures stands anywhere in the text."""
    return bool(_RESULT_IN_LINE.search(to_half_width(line[:500])))


def is_unplayed(cell: str) -> bool:
    """Returns whether a result cell still waits for its result."""
    return bool(_NOT_YET.fullmatch(to_half_width(cell)))


def is_no_opponent(cell: str) -> bool:
    return is_bye(cell) or bool(_NO_OPPONENT.fullmatch(to_half_width(cell)))


def parse_bye_score(cell: str, side: str, scale: int) -> int | None:
    """Returns a bye's worth in half points, or None if the cell does not give it."""
    if is_unplayed(cell) or is_blank(cell) or is_bye(cell):
        return None
    if cell == "+":
        return 2
    doubled = doubled_points(_plain_result(cell).strip("-"))
    if doubled is None:
        scores = [doubled_points(part) for part in _plain_result(cell).split("-")]
        if len(scores) != 2 or None in scores:
            return int(getattr(HALF_POINTS[parse_result(cell).outcome], side))
        doubled = scores[0 if side == "white" else 1] or 0
    if doubled not in (0, scale, 2 * scale):
        raise Refusal(not_a_result(cell, example=str(scale)))
    return doubled // scale


def parse_round(cell: str) -> int:
    """Reads `3`, or a round's name such as `第3轮`."""
    has_words = re.search("[^-0-9.,]", cell)
    number = round_number(cell) if has_words else None
    return number or parse_integer(cell)


def bare_number(cell: str) -> str:
    """Returns a start number or points without the brackets that some programs print."""
    return to_half_width(cell).strip("()[]【】 ")


def bare_name(cell: str) -> str:
    """Returns a name without the `*)` by which a result site marks a fixed board."""
    return tidy_name(cell).removesuffix("*)").strip()


def is_result(cell: str) -> bool:
    """Returns whether a cell can only be a whole game's result, as `1-0` is and `½` is not."""
    plain = _plain_result(cell[:20])
    if re.fullmatch(r"[白黑红先后][胜负和]|和棋|\+--?|--?\+", plain):
        return True
    return plain in _RESULTS and holds_result(plain)
