"""The chart of how many active players are in each band of ratings."""

from collections import Counter
from collections.abc import Collection
from math import ceil
from typing import NamedTuple

NARROWEST_BAND = 25
MOST_BANDS = 24
MOST_LABELS = 6

# In the units of the chart's viewBox.
LEFT = 14
WIDTH = 272
TOP = 18
FLOOR = 118


class RatingBand(NamedTuple):
    lowest: int
    highest: int
    players: int


class AxisLabel(NamedTuple):
    x: int
    rating: int


class Distribution(NamedTuple):
    median: int
    commonest: RatingBand
    bars: str  # An SVG path.
    labels: list[AxisLabel]


class ComparedDistributions(NamedTuple):
    """Two distributions on one scale, with their bars side by side."""

    before: str
    after: str
    tallest: int  # The players in the fullest band.
    labels: list[AxisLabel]


def compare_distributions(
    before: Counter[int], after: Counter[int]
) -> ComparedDistributions | None:
    """Returns the chart's shapes, or None if neither has any players."""
    span = before.keys() | after.keys()
    if not span:
        return None
    old = _count_bands(before, span)
    new = _count_bands(after, span)
    tallest = max(band.players for band in (*old, *new))
    return ComparedDistributions(
        before=_draw_bars(old, tallest, place=0, places=2),
        after=_draw_bars(new, tallest, place=1, places=2),
        tallest=tallest,
        labels=_place_labels(old),
    )


def distribution_of(players_by_rating: Counter[int]) -> Distribution | None:
    """Returns the chart's figures and shapes, or None if there are no players."""
    if not players_by_rating:
        return None
    bands = _count_bands(players_by_rating, span=players_by_rating)
    commonest = max(bands, key=lambda band: band.players)
    return Distribution(
        median=median_of(players_by_rating),
        commonest=commonest,
        bars=_draw_bars(bands, tallest=commonest.players),
        labels=_place_labels(bands),
    )


def median_of(players_by_rating: Counter[int]) -> int:
    """Returns the middle rating, or the lower of the two in the middle."""
    players_to_pass = players_by_rating.total() // 2
    for rating in sorted(players_by_rating, reverse=True):
        players_to_pass -= players_by_rating[rating]
        if players_to_pass < 0:
            break
    return rating


def _count_bands(players_by_rating: Counter[int], span: Collection[int]) -> list[RatingBand]:
    """Counts the players in bands that take in every rating of `span`."""
    lowest = min(span)
    highest = max(span)
    step = NARROWEST_BAND
    while highest // step - lowest // step >= MOST_BANDS:
        step *= 2
    players_in_band = dict.fromkeys(range(lowest // step, highest // step + 1), 0)
    for rating, players in players_by_rating.items():
        players_in_band[rating // step] += players
    return [
        RatingBand(lowest=band * step, highest=(band + 1) * step - 1, players=players)
        for band, players in players_in_band.items()
    ]


def _draw_bars(bands: list[RatingBand], tallest: int, place: int = 0, places: int = 1) -> str:
    """Returns a path with a bar for each band, in one of the `places` that share its width."""
    width = WIDTH / len(bands)
    bar_width = (width - 2) / places
    bars = []
    for index, band in enumerate(bands):
        if band.players:
            left = LEFT + index * width + 1 + place * bar_width
            # A single player among thousands still shows.
            height = max(1.0, (FLOOR - TOP) * band.players / tallest)
            bars.append(f"M{left:.1f} {FLOOR}v-{height:.1f}h{bar_width:.1f}V{FLOOR}z")
    return "".join(bars)


def _place_labels(bands: list[RatingBand]) -> list[AxisLabel]:
    width = WIDTH / len(bands)
    last = bands[-1]
    edges = [band.lowest for band in bands] + [last.highest + 1]
    step = last.highest + 1 - last.lowest
    gap = step * ceil(len(edges) / MOST_LABELS)
    return [
        AxisLabel(x=round(LEFT + index * width), rating=edge)
        for index, edge in enumerate(edges)
        if edge % gap == 0
    ]
