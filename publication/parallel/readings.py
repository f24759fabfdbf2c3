"""Searches the other readings of a regulation (rules V4) for those that give another list.

A reading that does nothing alone may still matter beside another, so none is ruled out untried.
"""

from collections.abc import Callable, Iterator, Mapping
from math import prod
from typing import NamedTuple

from rating_engine.parameter_kinds import Choice
from rating_engine.timeline import BEGINNING, DatedValues, Timeline
from rating_engine.values import Entries
from ratings.replay.loaded_history import LoadedHistory

# The games and list entries that a whole search may work through, which takes about a minute.
AFFORDABLE_WORK = 30_000_000
# The most that one player adds to a distance, so that a few wild figures cannot steer the search.
WIDEST_GAP = 50

Ratings = Mapping[int, int]  # By player.


class ReadingValue(NamedTuple):
    name: str
    value: str


Combination = frozenset[ReadingValue]  # The readings that depart from the office's.
OUR_READINGS: Combination = frozenset()


class Fit(NamedTuple):
    """How near one of our lists comes to theirs."""

    compared: int
    differing: frozenset[int]
    distance: int  # The gaps added up. It still falls when a reading only brings figures nearer.


class ReadingSearch(NamedTuple):
    helpful: dict[Combination, Fit]  # The fewest differences first, and then the fewest readings.
    tried: int
    possible: int


def ratings_of(entries: Entries) -> dict[int, int]:
    return {player: entry.rating for player, entry in entries.items() if entry.rating is not None}


def fit_of(ours: Ratings, theirs: Ratings) -> Fit:
    players = ours.keys() | theirs.keys()
    differing = frozenset(player for player in players if ours.get(player) != theirs.get(player))
    gaps = (abs(ours.get(player, 0) - theirs.get(player, 0)) for player in differing)
    return Fit(len(players), differing, distance=sum(min(gap, WIDEST_GAP) for gap in gaps))


def search_readings(
    history: LoadedHistory,
    timeline: Timeline,
    theirs: Ratings,
    our_fit: Fit,
    progress: Callable[[int, int], None],
) -> ReadingSearch:
    """Tries combinations of readings from the beginning, working outwards from the nearest so far.

    It tries them all if that is affordable. If not, it stops once no change of one reading improves
    on the best.
    """
    alternatives = _alternatives(timeline)
    possible = prod(len(values) + 1 for values in alternatives.values()) - 1
    if not our_fit.differing:
        return ReadingSearch({}, tried=0, possible=possible)
    work = history.games + our_fit.compared * len(history.periods)
    fits = {OUR_READINGS: our_fit}
    explored: set[Combination] = set()

    while len(fits) <= possible:
        if len(fits) * work <= AFFORDABLE_WORK:
            candidates = fits.keys() - explored
        else:
            candidates = _best_of(fits) - explored
        if not candidates:
            break
        nearest = min(candidates, key=lambda each: (fits[each].distance, len(each), sorted(each)))
        explored.add(nearest)
        for combination in _neighbours(nearest, alternatives):
            if combination not in fits:
                amended = timeline.amended(DatedValues(BEGINNING, dict(combination)))
                ours = ratings_of(history.last_period(amended).entries)
                fits[combination] = fit_of(ours, theirs)
                progress(len(fits) - 1, possible)

    helpful = {each: fits[each] for each in _ranked(fits) if _needs_every_reading(each, fits)}
    return ReadingSearch(helpful, tried=len(fits) - 1, possible=possible)


def _alternatives(timeline: Timeline) -> dict[str, list[str]]:
    """Returns the values that each of the system's readings does not have at the beginning."""
    rulebook = timeline.on(BEGINNING)
    in_force = rulebook.parameters.shown()
    return {
        name: [value for value in declared.kind.choices if value != in_force[name]]
        for name, declared in rulebook.declarations.items()
        if isinstance(declared.kind, Choice)
    }


def _neighbours(
    combination: Combination, alternatives: Mapping[str, list[str]]
) -> Iterator[Combination]:
    """Yields the combinations that are the same but for one reading."""
    for name, values in alternatives.items():
        without = frozenset(reading for reading in combination if reading.name != name)
        yield without
        for value in values:
            yield without | {ReadingValue(name, value)}


def _ranked(fits: Mapping[Combination, Fit]) -> list[Combination]:
    return sorted(fits, key=lambda each: (len(fits[each].differing), len(each), sorted(each)))


def _best_of(fits: Mapping[Combination, Fit]) -> set[Combination]:
    """Returns the combination with the fewest differences, and the nearest one."""
    ranked = _ranked(fits)
    return {ranked[0], min(ranked, key=lambda each: fits[each].distance)}


def _needs_every_reading(combination: Combination, fits: Mapping[Combination, Fit]) -> bool:
    """Tells whether the combination is known to do better than any part of it, or none of it."""
    if not combination or any(combination - {reading} not in fits for reading in combination):
        return False
    differences = len(fits[combination].differing)
    return all(len(fit.differing) > differences for part, fit in fits.items() if part < combination)
