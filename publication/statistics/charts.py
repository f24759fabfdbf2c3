"""Lays out a chart of horizontal bars. Widths are percentages, so its text never shrinks."""

from collections.abc import Sequence
from typing import NamedTuple

# In pixels.
LABEL_HEIGHT = 18
BAR_HEIGHT = 14
GAP = 8

LONGEST = 80  # In percent. The rest is for a bar's figure.


class BarValue(NamedTuple):
    size: int
    shown: object


class ChartBar(NamedTuple):
    series: int
    top: int
    left: str
    width: str
    end: str  # Where its figure goes.
    shown: object


class BarGroup(NamedTuple):
    label: str
    top: int
    bars: list[ChartBar]


class BarChart(NamedTuple):
    series: Sequence[object]
    groups: list[BarGroup]
    height: int


def bar_chart(series: Sequence[object], values: dict[str, list[BarValue]]) -> BarChart | None:
    """Returns a group of bars for each label, or None if there is nothing to draw.

    A negative value runs to the left.
    """
    sizes = [0, *(value.size for group in values.values() for value in group)]
    lowest = min(sizes)
    span = max(sizes) - lowest
    if not span:
        return None

    def percent(size: int) -> str:
        return f"{LONGEST * size / span:.1f}%"

    groups = []
    top = 0
    for label, group in values.items():
        bars = [
            ChartBar(
                series=index,
                top=top + LABEL_HEIGHT + index * BAR_HEIGHT,
                left=percent(min(value.size, 0) - lowest),
                width=percent(abs(value.size)),
                end=percent(max(value.size, 0) - lowest),
                shown=value.shown,
            )
            for index, value in enumerate(group)
        ]
        groups.append(BarGroup(label, top, bars))
        top += LABEL_HEIGHT + len(group) * BAR_HEIGHT + GAP
    return BarChart(series, groups, height=top)
