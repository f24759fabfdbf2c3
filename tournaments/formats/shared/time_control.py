"""A time control, as minutes for each player and seconds added a move. What is unclear is left for the arbiter."""

import re

from common.spreadsheets.cells import narrow

_NUMBER = r"(?<![0-9.,])([0-9]{1,3}(?:[.,][0-9])?) ?"
_HOURS = re.compile(_NUMBER + r"(?:h(?![a-z])|hr|hour|hora|std|个?小时)")
_MINUTES = re.compile(_NUMBER + r"(?:'|′|’|m(?![a-z])|min|mn|分)")
_SECONDS = re.compile(_NUMBER + r"(?:\"|″|”|s(?![a-z])|se[ckg]|秒)")
_ADDED = re.compile(r"(?:\+|plus) ?([0-9]{1,2})(?: ?$| (?:per|from|inc|a move))")


def read_time_control(cell: str) -> dict[str, int]:
    """Periods are added up: 90 minutes for 40 moves and 30 for the rest is 120."""
    plain = narrow(cell[:200]).casefold().replace("''", '"')
    plain = re.sub(r"\b([0-9])[:h]([0-5][0-9])(?::00)?(?![0-9])(?: ?min)?", r"\1h \2min", plain)
    if bare := re.fullmatch(r"(?:g/?)?([0-9]{1,3})(?: ?\+ ?([0-9]{1,2}))?", plain):
        return (
            {"minutes": int(bare[1]), "increment": int(bare[2] or 0)} if int(bare[1]) <= 150 else {}
        )
    periods = [(60, hours) for hours in _HOURS.findall(plain)] + [
        (1, each) for each in _MINUTES.findall(plain)
    ]
    minutes = (
        sum(unit * round(10 * float(number.replace(",", "."))) for unit, number in periods) // 10
    )
    added = _SECONDS.search(plain) or _ADDED.search(plain)
    if not 0 < minutes <= 600:
        return {}
    return {"minutes": minutes, "increment": int(re.split("[.,]", added[1])[0]) if added else 0}


def read_coded_time_control(cell: str) -> dict[str, int]:
    """TRF 2026 counts in seconds: `40/6000+30:900+30`."""
    periods = [
        re.fullmatch(r"(?:[0-9]{1,3}/)?([0-9]{1,5})(?:\+([0-9]{1,3}))?", part)
        for part in cell.split(":")
    ]
    read = [period for period in periods if period]
    if len(read) < len(periods):
        return {}
    return {
        "minutes": sum(int(period[1]) for period in read) // 60,
        "increment": int(read[0][2] or 0),
    }
