"""Registration periods. A record stores them as pairs of ISO dates, first and last day."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from common.findings import Refusal, text
from common.spreadsheets.cells import parse_date, to_half_width

StoredPeriods = list[list[str | None]]


class RegistrationPeriod(NamedTuple):
    """None leaves that end open. `start` and `end` can be compared even then."""

    first: str | None
    last: str | None

    @property
    def start(self) -> str:
        return self.first or "0000"

    @property
    def end(self) -> str:
        return self.last or "9999"

    def overlaps(self, other: "RegistrationPeriod") -> bool:
        return self.start <= other.end and other.start <= self.end


OPEN_PERIOD = RegistrationPeriod(first=None, last=None)


def as_periods(pairs: Iterable[Sequence[str | None]]) -> list[RegistrationPeriod]:
    return [RegistrationPeriod(first, last) for first, last in pairs]


def latest_period(stored: StoredPeriods) -> RegistrationPeriod:
    return as_periods(stored)[-1] if stored else OPEN_PERIOD


def tidy_periods(pairs: Iterable[Sequence[str | None]]) -> StoredPeriods:
    """Sorts periods and joins those that overlap. Refuses one that ends before it begins."""
    joined: list[RegistrationPeriod] = []
    for period in sorted(as_periods(pairs), key=lambda period: (period.start, period.end)):
        if period.start > period.end:
            message = text("The registration ends on %(last)s, before it begins.", last=period.end)
            raise Refusal(message)
        if not joined or period.start > joined[-1].end:
            joined.append(period)
        elif period.end > joined[-1].end:
            joined[-1] = RegistrationPeriod(joined[-1].first, period.last)
    return [list(period) for period in joined]


def with_period(stored: StoredPeriods, given: RegistrationPeriod) -> StoredPeriods:
    """Returns a record's periods with one from a file.

    It amends the latest period that it overlaps, and a blank end keeps that period's.
    If it overlaps none, it is added.
    """
    periods = as_periods(stored)
    overlapping = [period for period in periods if period.overlaps(given)]
    if overlapping:
        amended = overlapping[-1]
    elif periods and not given.first:
        # A last day before every period: `tidy_periods` will refuse it.
        amended = periods[0]
    else:
        amended = OPEN_PERIOD
    others = [period for period in periods if period != amended]
    new = RegistrationPeriod(given.first or amended.first, given.last or amended.last)
    return tidy_periods([*others, new])


def write_periods(stored: StoredPeriods) -> str:
    return "; ".join(f"{first or ''}~{last or ''}" for first, last in stored)


def parse_periods(cell: str) -> StoredPeriods:
    """Reads what `write_periods` writes."""
    pairs = [period.split("~") for period in to_half_width(cell).split(";")]
    if any(len(pair) != 2 for pair in pairs):
        raise Refusal(text("Write periods as 2020-01-01~2021-12-31; 2023-01-01~2023-12-31."))
    return tidy_periods(
        RegistrationPeriod(_parse_day(first), _parse_day(last)) for first, last in pairs
    )


def _parse_day(cell: str) -> str | None:
    day = cell.strip()
    return parse_date(day).isoformat() if day else None
