"""What the register says of a list's players, for its filters and sign-offs. It holds no name."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from django.db.models import Max

from accounts.models import Authority
from players.facts.age_groups import first_birth_year
from players.models import Player
from players.moves import last_move
from publication.sign_off import Publicity, paths_up_from
from ratings.arrays.files import Array
from ratings.arrays.register import TITLE_CODES, register_records
from ratings.models import RatingList
from ratings.storage.homes import former_homes
from website.lists.filters import ListFilter

REGIONS_KEPT = 64  # For each list: every province, and some cities.


class AuthoritiesStamp(NamedTuple):
    """Changes when an authority is added, edited or merged."""

    last_key: int
    edition: int


class HomesStamp(NamedTuple):
    """Changes when the home of any entry may have, other than by a revision."""

    authorities: AuthoritiesStamp
    last_move: int | None

    @classmethod
    def now(cls) -> "HomesStamp":
        latest = Authority.with_former.aggregate(last_key=Max("pk"), edition=Max("edition"))
        return cls(AuthoritiesStamp(**latest), last_move())


class HomeDirectory:
    """Every authority's path and public region, by its key."""

    def __init__(self) -> None:
        self.paths: dict[int, str] = {}
        self.regions: dict[int, str] = {}
        self._homes_in: dict[str, list[int]] = {}
        for home, path, region in Authority.with_former.values_list("pk", "path", "public_path"):
            self.paths[home] = path
            self.regions[home] = region
            for above in paths_up_from(region):
                self._homes_in.setdefault(above, []).append(home)
        self._size = max(self.paths) + 1

    def are_in(self, region: str, homes: Array) -> Array:
        """Says of each home whether it is in the region."""
        is_in_region = np.zeros(self._size, bool)
        is_in_region[self._homes_in.get(region, [])] = True
        return is_in_region.take(homes)

    def limits(self, publicity: Publicity, homes: Array) -> Array:
        """Returns the highest public rating in each home."""
        limit_of_home = np.zeros(self._size, "i4")
        for home in distinct(homes):
            limit_of_home[home] = publicity.limit(self.paths[home])
        return limit_of_home.take(homes)


class ListPlayers:
    """The facts of a list's players, by position."""

    def __init__(self, player_ids: Array, former: dict[int, int]) -> None:
        self._player_ids = player_ids
        self._register = register_records(int(player_ids.max(initial=0)))
        records = self._register.take(player_ids)
        self.titles = records["title"].copy()
        self._birth_years = records["birth_year"].copy()
        self._are_female = records["is_female"].copy()
        self.homes = self.homes_given(former)
        self._positions_in = lru_cache(maxsize=REGIONS_KEPT)(self._find_positions_in)

    def homes_given(self, former: dict[int, int]) -> Array:
        """Returns the homes on a list that has these former ones. Each keeps its own (G21)."""
        homes = self._register["home"].copy()
        moved = np.fromiter(former, "i4")
        is_known = moved < len(homes)
        homes[moved[is_known]] = np.fromiter(former.values(), "i4")[is_known]
        return homes.take(self._player_ids)

    @cached_property
    def directory(self) -> HomeDirectory:
        # Read after the homes, so that it has them all.
        return _directory_at(HomesStamp.now().authorities)

    def matching(self, chosen: ListFilter, year: int) -> Array:
        """Returns the positions of the players who match the filter, on a list of this year."""
        positions = self._positions_in(chosen.region)
        if chosen.title:
            positions = positions.compress(self.titles.take(positions) == TITLE_CODES[chosen.title])
        if chosen.age:
            born = self._birth_years.take(positions)
            are_of_age = (born >= first_birth_year(chosen.age, year)) & (born <= year)
            positions = positions.compress(are_of_age)
        if chosen.sex:
            is_female = chosen.sex == Player.Sex.FEMALE
            positions = positions.compress(self._are_female.take(positions) == is_female)
        return positions

    def _find_positions_in(self, region: str) -> Array:
        if not region:
            return np.arange(len(self.homes))
        return self.directory.are_in(region, self.homes).nonzero()[0]


class FormerHomes(NamedTuple):
    """The homes on a list that may not be today's (G21), and their regions, by player."""

    homes: dict[int, int]
    regions: dict[int, str]


@lru_cache(maxsize=32)
def former_homes_at(rating_list: RatingList, layer: int, stamp: HomesStamp) -> FormerHomes:
    """`layer` is the list's latest, since a merge of two records fixes homes as it revises."""
    homes = former_homes(rating_list)
    region_of_home = _directory_at(HomesStamp.now().authorities).regions if homes else {}
    return FormerHomes(homes, {player: region_of_home[home] for player, home in homes.items()})


def distinct(codes: Array) -> list[int]:
    """Returns the different values among small whole numbers, sooner than sorting them would."""
    values: list[int] = np.bincount(codes).nonzero()[0].tolist()
    return values


@lru_cache(maxsize=1)
def _directory_at(stamp: AuthoritiesStamp) -> HomeDirectory:
    return HomeDirectory()


def forget_homes() -> None:
    former_homes_at.cache_clear()
    _directory_at.cache_clear()
