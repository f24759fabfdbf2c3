"""How many active players have each band of ratings, and where to draw that."""

from itertools import count, pairwise
from typing import NamedTuple

from website.lists.public_list import Positions, PublicList

MOST_BANDS = 24
MOST_LABELS = 6
LEFT, WIDTH, TOP, FLOOR = 14, 272, 18, 118  # In the units of the chart's viewBox.


class Band(NamedTuple):
    lowest: int
    highest: int
    players: int


class Distribution(NamedTuple):
    median: int
    commonest: Band
    bars: str  # An SVG path.
    labels: list[tuple[int, int]]  # Where along the axis, and the rating there.


def distribution_of(shown: PublicList, ranked: Positions) -> Distribution | None:
    """`ranked` is the positions of active players."""
    if not ranked:
        return None
    highest, median, lowest = (
        shown.figures.ratings[ranked[at]] for at in (0, len(ranked) // 2, -1)
    )
    step = next(
        step
        for step in (25 * 2**power for power in count())
        if highest // step - lowest // step < MOST_BANDS
    )
    edges = range(lowest // step * step, highest + step + 1, step)
    reaching = pairwise(shown.count_above(edge - 1, ranked) for edge in edges)
    bands = [
        Band(edge, edge + step - 1, these - above)
        for edge, (these, above) in zip(edges, reaching, strict=False)
    ]
    commonest, width = max(bands, key=lambda band: band.players), WIDTH / len(bands)
    bars = "".join(
        f"M{LEFT + index * width + 1:.1f} {FLOOR}v-{_height(band, commonest):.1f}h{width - 2:.1f}V{FLOOR}z"
        for index, band in enumerate(bands)
        if band.players
    )
    gap = step * -(-len(edges) // MOST_LABELS)
    labels = [
        (round(LEFT + index * width), edge) for index, edge in enumerate(edges) if edge % gap == 0
    ]
    return Distribution(median, commonest, bars, labels)


def _height(band: Band, commonest: Band) -> float:
    """A single player among thousands still shows."""
    return max(1.0, (FLOOR - TOP) * band.players / commonest.players)
