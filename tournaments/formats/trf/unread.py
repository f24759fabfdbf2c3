"""Names what the TRF reader leaves out."""

import re
from collections.abc import Mapping

from common.findings import Finding, text
from tournaments.validation.contradictions import note

MAX_LINES_SHOWN = 10

# Ordinary records that can change no player, result or total.
_WITHOUT_BEARING = {
    *("032", "072", "082", "112", "132", "172"),  # Federation, counts, deputies, round dates.
    *("152", "250", "260", "XXA", "XXC", "XXP"),  # How the pairings were made.
    *("202", "212"),  # Tie-breaks.
    *("300", "320", "330", "352", "362", "801", "802"),  # Teams' boards and match points.
}
_RULER = re.compile(r"([A-Z])\1\1[- ]|0?123456789|1 {8,}2 {8,}3")
_USUAL_SCORING = re.compile(r"162(?: +(?:[WPF] +1\.0|[DXH] +0\.5|[LAZ] +0\.0))* *")


def is_ruler(line: str) -> bool:
    """Returns whether a line only marks the columns. `0123456789` is no record 012."""
    return bool(_RULER.match(line))


def has_no_bearing(line: str) -> bool:
    """Returns whether a line may be passed over without a note."""
    if line[:3] in _WITHOUT_BEARING or not line[3:].strip():
        return True
    return bool(_USUAL_SCORING.fullmatch(line))


def note_unread_lines(lines: Mapping[int, str]) -> list[Finding]:
    """Returns one note for all the lines, which are given by their numbers."""
    if not lines:
        return []
    first_lines: dict[str, int] = {}
    for number, line in lines.items():
        first_lines.setdefault(line[:3], number)
    kinds = [f"{code} ({number})" for code, number in first_lines.items()]
    if len(kinds) > MAX_LINES_SHOWN:
        kinds[MAX_LINES_SHOWN:] = ["…"]
    message = text(
        "Lines not read: %(count)s. Their types, each with its first line: %(kinds)s.",
        count=len(lines),
        kinds=", ".join(kinds),
    )
    return [note("unread-records", message, text("line %(line)s", line=min(lines)))]
