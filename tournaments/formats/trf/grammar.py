"""Reads one round's opponent, colour and result in a TRF's player line."""

import re

from common.spreadsheets.cells import to_half_width
from tournaments.formats.shared.mirroring import (
    DRAW,
    LOSS,
    WIN,
    ResultCell,
)

_SCORES = dict.fromkeys("1+WFU", WIN) | dict.fromkeys("=½DH", DRAW) | dict.fromkeys("0-LZ", LOSS)
_NO_RESULT = " "
_PLAYED_RESULTS = "1=½0" + _NO_RESULT
_CELL_IN_COLUMNS = re.compile(r" +(?P<opponent>[0-9]*) (?P<colour>[ WB-]) (?P<result>.)")
_SHIFTED_CELL = re.compile(r"(?P<opponent>[0-9]+) +(?P<colour>[WB-]?) *(?P<result>\S)")


def parse_result(slot: int, columns: str) -> ResultCell | None:
    """Reads one round's columns. A bye may have any sign, and a known sign may stand alone."""
    printed = columns.strip()
    found = _CELL_IN_COLUMNS.fullmatch(columns.upper())
    if not found:
        found = _SHIFTED_CELL.fullmatch(to_half_width(printed).upper())
    if found:
        opponent = int(found["opponent"] or 0) or None
        colour = found["colour"].strip(" -").lower()
        result = found["result"]
    else:
        opponent = None
        colour = ""
        result = printed.upper()

    is_known_sign = result in _SCORES or result == _NO_RESULT
    is_bye_cell = found is not None and opponent is None
    if not is_known_sign and not is_bye_cell:
        return None
    return ResultCell(
        slot=slot,
        opponent=opponent,
        colour=colour,
        score=_SCORES.get(result),
        kind="played" if result in _PLAYED_RESULTS else "forfeit",
        printed=printed,
        column=slot + 1,
    )
