"""Reads a time control. One that is unclear is left for the arbiter to give."""

import re
from typing import NamedTuple

from common.spreadsheets.cells import to_half_width

MAX_MINUTES = 600
MAX_MINUTES_WITHOUT_UNIT = 150

_NUMBER = r"(?<![0-9.,])(?P<number>[0-9]{1,3}(?:[.,][0-9])?) ?"
_HOURS = re.compile(_NUMBER + r"(?:h(?![a-z])|hr|hour|hora|std|个?小时)")
_MINUTES = re.compile(_NUMBER + r"(?:'|′|’|m(?![a-z])|min|mn|分)")
_SECONDS = re.compile(_NUMBER + r"(?:\"|″|”|s(?![a-z])|se[ckg]|秒)")
_ADDED = re.compile(r"(?:\+|plus) ?(?P<number>[0-9]{1,2})(?: ?$| (?:per|from|inc|a move))")
_CLOCK_TIME = re.compile(r"\b([0-9])[:h]([0-5][0-9])(?::00)?(?![0-9])(?: ?min)?")  # 1:30
_WITHOUT_UNITS = re.compile(r"(?:g/?)?(?P<minutes>[0-9]{1,3})(?: ?\+ ?(?P<increment>[0-9]{1,2}))?")
_CODED_PERIOD = re.compile(
    r"(?:[0-9]{1,3}/)?(?P<seconds>[0-9]{1,5})(?:\+(?P<increment>[0-9]{1,3}))?"
)


class TimeControl(NamedTuple):
    minutes: int  # For each player.
    increment: int  # Seconds added a move.


def read_time_control(cell: str) -> TimeControl | None:
    """Reads words or `90+30`. Periods add up: 90 minutes for 40 moves, then 30, is 120."""
    plain = to_half_width(cell[:200]).casefold().replace("''", '"')
    plain = _CLOCK_TIME.sub(r"\1h \2min", plain)
    without_units = _WITHOUT_UNITS.fullmatch(plain)
    if without_units:
        minutes = int(without_units["minutes"])
        if minutes > MAX_MINUTES_WITHOUT_UNIT:
            return None
        return TimeControl(minutes=minutes, increment=int(without_units["increment"] or 0))

    tenths = 60 * _sum_in_tenths(_HOURS.findall(plain)) + _sum_in_tenths(_MINUTES.findall(plain))
    minutes = tenths // 10
    if not 0 < minutes <= MAX_MINUTES:
        return None
    added = _SECONDS.search(plain) or _ADDED.search(plain)
    increment = _in_tenths(added["number"]) // 10 if added else 0
    return TimeControl(minutes=minutes, increment=increment)


def _in_tenths(number: str) -> int:
    return round(10 * float(number.replace(",", ".")))


def _sum_in_tenths(numbers: list[str]) -> int:
    return sum(_in_tenths(number) for number in numbers)


def read_coded_time_control(cell: str) -> TimeControl | None:
    """Reads the code of TRF 2026, which counts in seconds: `40/6000+30:900+30`."""
    periods = []
    for code in cell.split(":"):
        period = _CODED_PERIOD.fullmatch(code)
        if not period:
            return None
        periods.append(period)
    seconds = sum(int(period["seconds"]) for period in periods)
    first_period = periods[0]
    return TimeControl(minutes=seconds // 60, increment=int(first_period["increment"] or 0))
