"""Names the files that arbiters may send, but that the office does not read."""

import re

from common.findings import Text, text

_GAME_TAG = re.compile(r'^ *\[(?:Event|White|Black|Result|GameType) +"', re.MULTILINE)
# PDN has PGN's tags, but names both squares of a move: 32-28, or c3-d4 on 64 squares.
_DRAUGHTS_SIGN = re.compile(
    r'\[GameType "(?!0")|\b1\. ?(?:[0-9]{1,2}[-x][0-9]{1,2}|[aceg]3-[a-h]4)\b'
)
_US_CHESS_HEADER = re.compile(r"Pair *\| *Player Name|USCF ID */ *Rtg")


def name_other_format(content: str) -> Text | None:
    """Returns what the file is and what to send instead, if it is of such a kind."""
    if _US_CHESS_HEADER.search(content):
        return text(
            "This is a US Chess crosstable, which the office does not read. Export a TRF (the "
            "FIDE rating report) from the pairing program, or fill in the office's Excel template."
        )
    if not _GAME_TAG.search(content):
        return None
    if _DRAUGHTS_SIGN.search(content):
        return text(
            "This is a PDN file, which holds the moves of draughts games and not an event's "
            "results. Export the crosstable or the FMJD report from the pairing program, or fill "
            "in the office's Excel template."
        )
    return text(
        "This is a PGN file, which holds the moves of chess games and not an event's results. "
        "Export a TRF or the crosstable from the pairing program, or fill in the office's Excel "
        "template."
    )
