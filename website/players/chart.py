"""The geometry of a rating's history. Positions across are percentages, so the labels keep their size on any screen."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

TOP, BOTTOM = 12, 152
STEPS = (10, 20, 50, 100, 200, 500, 1000)
MOST_STEPS = 4


class Point(NamedTuple):
    x: str
    y: int
    day: date
    rating: int


class Chart(NamedTuple):
    points: list[Point]
    lines: list[tuple[Point, Point]]
    rules: list[tuple[int, int]]  # The height and rating of each horizontal rule.
    dates: list[Point]  # The points whose dates are written under the axis.


def history_chart(history: Sequence[tuple[date, int | None]]) -> Chart | None:
    """`history` is oldest first. The line breaks at a list that has no rating to show."""
    rated = [(day, rating) for day, rating in history if rating is not None]
    if len(rated) < 2:
        return None
    low, high = min(rating for _, rating in rated) - 1, max(rating for _, rating in rated) + 1
    step = next((step for step in STEPS if high - low <= step * MOST_STEPS), STEPS[-1])
    low, high = low - low % step, high + -high % step
    first, span = rated[0][0], rated[-1][0] - rated[0][0]

    def height(rating: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low))

    points = {
        day: Point(f"{(day - first) / span:.2%}", height(rating), day, rating)
        for day, rating in rated
    }
    lines = [
        (points[one], points[other])
        for (one, _), (other, _) in pairwise(history)
        if points.keys() >= {one, other}
    ]
    middle = min(points, key=lambda day: abs(day - first - span / 2))
    labelled = [first, *([middle] if 0.35 < (middle - first) / span < 0.65 else []), rated[-1][0]]
    rules = [(height(rating), rating) for rating in range(low, high + 1, step)]
    return Chart(list(points.values()), lines, rules, [points[day] for day in labelled])
