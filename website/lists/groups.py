"""The players of a list who match a filter, ranked among themselves."""

from collections import Counter
from functools import cached_property

import numpy as np

from rating_engine.values import ACTIVE, INACTIVE, REMOVED
from ratings.arrays.entries import EntryArray
from ratings.arrays.files import Array
from ratings.distribution import Distribution, distribution_of


class RankedGroup:
    """Some of a list's entries, such as those of the girls under 10. Its arrays hold positions."""

    def __init__(self, entries: EntryArray, positions: Array, unranked: frozenset[int]) -> None:
        self._ratings = entries.ratings
        self.positions = positions
        self.active = entries.with_status(ACTIVE, positions)
        self.inactive = entries.with_status(INACTIVE, positions)
        self.removed = entries.with_status(REMOVED, positions)
        self.ranked = self.active
        if unranked:
            self.ranked = self.active[~np.isin(self.active, list(unranked))]

    @cached_property
    def active_by_rating(self) -> Counter[int]:
        counts = np.bincount(self._ratings[self.active])
        ratings = counts.nonzero()[0]
        return Counter(dict(zip(ratings.tolist(), counts[ratings].tolist(), strict=True)))

    @cached_property
    def distribution(self) -> Distribution | None:
        return distribution_of(self.active_by_rating)

    def ranks_of(self, ratings: Array) -> list[int]:
        """Returns the rank that goes with each rating. Equals share a rank (G16)."""
        players_ahead = self._negated_ratings.searchsorted(-ratings)
        ranks: list[int] = (players_ahead + 1).tolist()
        return ranks

    @cached_property
    def _negated_ratings(self) -> Array:
        """They are negated because a search needs them to rise."""
        return -self._ratings[self.ranked]
