"""Reads the result cell of a table with a row for each game."""

import re
from typing import NamedTuple

from common.findings import Refusal
from common.spreadsheets.cells import to_half_width
from tournaments.formats.shared.fields import GAME_FIELDS
from tournaments.formats.shared.messages import not_a_result
from tournaments.report import Outcome

_RESULTS: dict[str, Outcome] = {
    **dict.fromkeys(("1-0", "2-0"), "white"),
    **dict.fromkeys(("½-½", "0.5-0.5", "0,5-0,5", "1/2-1/2", "½", "=", "=-="), "draw"),
    **dict.fromkeys(("0-1", "0-2"), "black"),
    "0-0": "none",
}
_FORFEITS: dict[str, Outcome] = {
    **dict.fromkeys(("+-", "+--"), "white"),
    **dict.fromkeys(("-+", "--+"), "black"),
    **dict.fromkeys(("--", "---"), "none"),
}
_FORFEIT_MARK = re.compile(r"\(?(弃权?|ff?|k)\)?$")


class ListedResult(NamedTuple):
    outcome: Outcome
    played: bool


def parse_result(cell: str, one_is_a_draw: bool) -> ListedResult:
    """Reads a result such as `1-0`, `½:½`, `+/-` or `白胜`. In draughts, `1-1` is a draw too."""
    plain = to_half_width(cell).casefold().replace(" ", "")
    plain, forfeit = _FORFEIT_MARK.subn("", plain)
    plain = re.sub("[:比]", "-", plain).replace("+/-", "+-").replace("-/+", "-+")
    if plain in _FORFEITS:
        return ListedResult(outcome=_FORFEITS[plain], played=False)

    outcome: Outcome
    if plain == "1-1" and one_is_a_draw:
        outcome = "draw"
    elif plain in _RESULTS:
        outcome = _RESULTS[plain]
    else:
        try:
            outcome = GAME_FIELDS["outcome"](cell)
        except Refusal as cause:
            raise Refusal(not_a_result(cell, example="1-0")) from cause
    return ListedResult(outcome=outcome, played=outcome != "none" and not forfeit)
