"""Lays out the chart of a rating's history.

Positions across are percentages, so that the labels keep their size on any screen.
"""

from collections.abc import Collection, Mapping
from datetime import date
from itertools import pairwise
from typing import NamedTuple

TOP = 12
BOTTOM = 152
STEPS = (10, 20, 50, 100, 200, 500, 1000)  # Of rating, between two grid lines.
MOST_STEPS = 4


class Point(NamedTuple):
    x: str
    y: int
    day: date
    rating: int
    is_past: bool  # From before the opening list.


class GridLine(NamedTuple):
    y: int
    rating: int


class Chart(NamedTuple):
    points: list[Point]
    lines: list[tuple[Point, Point]]
    grid: list[GridLine]
    dates: list[Point]  # The points whose dates are written under the axis.


def history_chart(
    history: Mapping[date, int | None], past_days: Collection[date] = ()
) -> Chart | None:
    """Lays out ratings by list date, oldest first. The line breaks at a list with no rating."""
    rated = {day: rating for day, rating in history.items() if rating is not None}
    if len(rated) < 2:
        return None
    grid = _grid_ratings(min(rated.values()) - 1, max(rated.values()) + 1)
    first_day = min(rated)
    last_day = max(rated)
    across = {day: (day - first_day) / (last_day - first_day) for day in rated}

    def height(rating: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - grid[0]) / (grid[-1] - grid[0]))

    points = {
        day: Point(
            x=f"{across[day]:.2%}",
            y=height(rating),
            day=day,
            rating=rating,
            is_past=day in past_days,
        )
        for day, rating in rated.items()
    }
    lines = [
        (points[day], points[next_day])
        for day, next_day in pairwise(history)
        if day in points and next_day in points
    ]
    middle_day = min(rated, key=lambda day: abs(across[day] - 0.5))
    has_room = 0.35 < across[middle_day] < 0.65
    labelled = [first_day, middle_day, last_day] if has_room else [first_day, last_day]
    return Chart(
        points=list(points.values()),
        lines=lines,
        grid=[GridLine(height(rating), rating) for rating in grid],
        dates=[points[day] for day in labelled],
    )


def _grid_ratings(low: int, high: int) -> range:
    """Returns a few round ratings, from at most `low` to at least `high`."""
    step = next((step for step in STEPS if high - low <= step * MOST_STEPS), STEPS[-1])
    return range(low - low % step, high + step, step)
