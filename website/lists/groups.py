"""The players of a list who match a filter, ranked among themselves."""

from collections import Counter
from collections.abc import Container, Sequence

from players.facts.age_groups import first_birth_year
from rating_engine.values import ACTIVE, INACTIVE, REMOVED
from ratings.storage.tally import rank_ratings
from website.lists.arrays import EntryArrays, PlayerArrays, Positions, pack
from website.lists.filters import ListFilter


class RankedGroup:
    """Some of a list's entries, such as those of the girls under 10."""

    def __init__(self, entries: EntryArrays, positions: Positions) -> None:
        self.positions = positions
        self.active = entries.with_status(ACTIVE, positions)
        self.inactive = entries.with_status(INACTIVE, positions)
        self.removed = entries.with_status(REMOVED, positions)
        ratings = entries.ratings
        self.active_by_rating = Counter([ratings[position] for position in self.active])
        self.ranked = self.active
        ranked_by_rating = self.active_by_rating
        if entries.unranked:
            self.ranked = pack(each for each in self.active if each not in entries.unranked)
            ranked_by_rating = Counter([ratings[position] for position in self.ranked])
        self.rank_of = rank_ratings(ranked_by_rating)


def match_players(
    positions: Positions, players: PlayerArrays, chosen: ListFilter, year: int
) -> Positions:
    """Returns the positions whose players match the filter, on a list of this year."""
    # The narrowest tests come first, since each is a pass over what is left.
    if chosen.region:
        positions = _keep(positions, players.homes, _homes_in(chosen.region, players))
    if chosen.title:
        positions = _keep(positions, players.titles, {chosen.title})
    if chosen.age:
        years = range(first_birth_year(chosen.age, year), year + 1)
        positions = _keep(positions, players.birth_years, set(years))
    if chosen.sex:
        positions = _keep(positions, players.sexes, {chosen.sex})
    return positions


def _keep(positions: Positions, values: Sequence[object], wanted: Container[object]) -> Positions:
    return pack([position for position in positions if values[position] in wanted])


def _homes_in(region: str, players: PlayerArrays) -> set[int]:
    return {
        home
        for home, path in players.region_of_home.items()
        if path == region or path.startswith(f"{region}/")
    }
