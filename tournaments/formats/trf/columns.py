"""Where a TRF's player line holds each field, and how to put a shifted line right."""

import re

from tournaments.formats.shared.fields import doubled_points

PLAYER_CODE = "001"
# Another federation's line holds its own numbers and ratings, which mean nothing here.
NATIONAL_CODE = "CHN"

NAME_END = 47
FIELD_SPANS = {
    "no": slice(3, 8),
    "sex": slice(9, 10),
    "name": slice(14, NAME_END),
    "rating": slice(NAME_END, 52),
    "club": slice(53, 56),
    "fide_id": slice(57, 68),
    "birth_date": slice(69, 79),
    "points": slice(79, 84),
    "rank": slice(84, 89),
}
FIRST_ROUND = 89
ROUND_WIDTH = 10

_FILLER = "\0"  # Stands for the further bytes of a wide character.
_AFTER_NAME = re.compile(
    r" [ 0-9]{4} .{3} .{11} .{10}"  # Rating, federation, ID and birth.
    r"[ 0-9][ 0-9.,½]{4} [ 0-9]{4}"  # Points and rank.
    r"(?:  [ 0-9]{4} [ wbWB-] .)* *"  # Rounds.
)
_DECIMAL_POINTS = re.compile(r" *[0-9]+[.,][05]")
_POSSIBLE_NAME_ENDS = sorted(range(16, 90), key=lambda end: abs(end - NAME_END))


def field_cell(line: str, field: str) -> str:
    """Returns a field of an aligned line."""
    return line[FIELD_SPANS[field]].replace(_FILLER, "").strip()


def round_cells(line: str) -> list[str]:
    """Returns each round's columns in an aligned line, with their spaces."""
    line = line.replace(_FILLER, " ")
    starts = range(FIRST_ROUND, len(line), ROUND_WIDTH)
    return [line[start : start + ROUND_WIDTH].ljust(ROUND_WIDTH) for start in starts]


def printed_total(line: str) -> int | None:
    """Returns twice the points in an aligned line."""
    return doubled_points(line[FIELD_SPANS["points"]])


def align_line(line: str) -> str:
    """Returns the line with each field in its own columns.

    Programs pad a name by characters, or by UTF-8 or GBK bytes, and people retype names.
    """
    candidates = [line]
    if not line.isascii():
        candidates += [_widen(line, "utf-8"), _widen(line, "gbk")]
    for candidate in candidates:
        if _fits_after_name(candidate[NAME_END:]):
            return candidate
    repadded = _repad_name(line)
    if repadded:
        return repadded
    return next((each for each in candidates if printed_total(each) is not None), line)


def _widen(line: str, encoding: str) -> str:
    """Returns the line with each character taking as many columns as it has bytes."""
    widened = {}
    for character in set(line):
        width = len(character.encode(encoding, "replace"))
        widened[ord(character)] = character.ljust(width, _FILLER)
    return line.translate(widened)


def _repad_name(line: str) -> str | None:
    """Finds where a name that was retyped, or overran its columns, ends, and pads it afresh."""
    points_span = FIELD_SPANS["points"]
    for end in _POSSIBLE_NAME_ENDS:
        up_to_name = line[:end].rstrip()
        if len(up_to_name) > NAME_END:
            continue
        repadded = up_to_name.ljust(NAME_END) + line[end:]
        if _DECIMAL_POINTS.fullmatch(repadded[points_span]) and _fits_after_name(line[end:]):
            return repadded
    return None


def _fits_after_name(rest: str) -> bool:
    # Programs trim the spaces at the end of a line.
    padded = rest.ljust(FIRST_ROUND - NAME_END) + " " * ROUND_WIDTH
    return bool(_AFTER_NAME.fullmatch(padded))
