"""Registration periods: pairs of ISO dates, first and last day, where None leaves that end open."""

from collections.abc import Iterable, Sequence

from common.findings import Refusal, text
from common.spreadsheets.cells import narrow, parse_date

Period = Sequence[str | None]


def _span(period: Period) -> tuple[str, str]:
    return period[0] or "0000", period[1] or "9999"


def in_order(periods: Iterable[Period]) -> list[list[str | None]]:
    """Sorted, with overlapping periods joined."""
    joined: list[list[str | None]] = []
    for period in sorted(periods, key=_span):
        first, last = _span(period)
        if first > last:
            raise Refusal(text("The registration ends on %(last)s, before it begins.", last=last))
        if not joined or first > _span(joined[-1])[1]:
            joined.append(list(period))
        elif last > _span(joined[-1])[1]:
            joined[-1][1] = period[1]
    return joined


def with_period(
    periods: Sequence[Period], first: str | None, last: str | None
) -> list[list[str | None]]:
    """A file's period amends the latest one that it overlaps, whose end a blank keeps. Any other is added."""
    start, end = _span((first, last))
    overlapping = [
        period for period in periods if _span(period)[0] <= end and start <= _span(period)[1]
    ]
    amended = (overlapping or ([] if first else periods[:1]) or [(None, None)])[-1]
    return in_order(
        [
            *(each for each in periods if each is not amended),
            (first or amended[0], last or amended[1]),
        ]
    )


def write_periods(periods: Iterable[Period]) -> str:
    return "; ".join(f"{first or ''}~{last or ''}" for first, last in periods)


def parse_periods(cell: str) -> list[list[str | None]]:
    """The reverse of `write_periods`."""
    periods = [[end.strip() for end in each.split("~")] for each in narrow(cell).split(";")]
    if any(len(period) != 2 for period in periods):
        raise Refusal(text("Write periods as 2020-01-01~2021-12-31; 2023-01-01~2023-12-31."))
    return in_order(
        [parse_date(end).isoformat() if end else None for end in period] for period in periods
    )
