"""A list as compact arrays in this process's memory, so that a filter or deep page needs no query.

A *position* is an entry's index in every array. Active players come first, then inactive ones,
then those removed, each in order of rating. No array holds a name. 200,000 entries take a few
megabytes.
"""

import sys
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from django.db.models import F, Max, Sum
from django.db.models.functions import Coalesce

from accounts.models import Authority
from common.db.bulk import fetch_rows
from players.models import Change, Player
from ratings.models import RatingList, Revision
from ratings.storage.homes import former_homes
from ratings.storage.lists import listed_entries
from ratings.storage.tally import LISTED_STATUSES

BATCH = 5000

Positions = Sequence[int]


def pack(numbers: Iterable[int] = ()) -> "array[int]":
    """Returns the numbers in an array, which takes a ninth of the memory of a list."""
    return array("i", numbers)


def register_stamp() -> str:
    """Returns a value that changes with every edit of a record or an authority.

    A new record is on no list yet. An approval is no edit, but may bound a birth year.
    """
    last_change = Change.objects.order_by("-pk").values_list("pk", "at").first()
    authorities = Authority.with_former.aggregate(edition=Max("edition"))
    unknown_births = Player.objects.filter(birth_year=None)
    bounds = unknown_births.aggregate(total=Sum(F("pk") * F("earliest_birth_year")))
    return f"{last_change} {authorities['edition']} {bounds['total']}"


class EntryArrays:
    """The entries that a revision shows, which never change. 0 stands for no rating."""

    def __init__(self, revision: Revision) -> None:
        self.players = pack()
        self.ratings = pack()
        self.previous = pack()
        self.games = pack()
        self.last_played: list[date] = []
        self.statuses: list[str] = []
        self.rules: list[str] = []
        self.unranked: set[int] = set()  # The positions of the suspended.

        # The statuses happen to be wanted in alphabetical order.
        in_order = listed_entries(revision).order_by(
            "status", Coalesce("rating", "previous").desc(), "player_id"
        )
        rows = in_order.values_list(
            "player", "rating", "previous", "games", "last_played", "status", "rule"
        )
        # Equal dates and strings share one object, to save memory.
        days: dict[date, date] = {}
        for player, rating, previous, games, last_played, status, rule in rows.iterator(BATCH):
            if player in revision.unranked:
                self.unranked.add(len(self.players))
            self.players.append(player)
            self.ratings.append(rating or 0)
            self.previous.append(previous or 0)
            self.games.append(games)
            self.last_played.append(days.setdefault(last_played, last_played))
            self.statuses.append(sys.intern(status))
            self.rules.append(sys.intern(rule))

        counts = Counter(self.statuses)
        self._spans: dict[str, range] = {}
        start = 0
        for status in LISTED_STATUSES:
            self._spans[status] = range(start, start + counts[status])
            start += counts[status]

    def with_status(self, status: str, positions: Positions) -> Positions:
        """Returns those of the positions, which must be in order, that have this status."""
        span = self._spans[status]
        first = bisect_left(positions, span.start)
        end = bisect_left(positions, span.stop)
        return positions[first:end]


class PlayerArrays:
    """The facts in the register that filters and sign-offs need. 0 stands for no birth year."""

    def __init__(
        self, players: Sequence[int], rating_list: RatingList, list_before: RatingList
    ) -> None:
        size = len(players)
        self.sexes = [""] * size
        self.titles = [""] * size
        self.birth_years = pack([0] * size)
        self.homes = pack([0] * size)

        # In order of id, so that each batch reads neighbouring records.
        by_id = sorted(range(size), key=lambda position: players[position])
        for start in range(0, size, BATCH):
            self._read({players[position]: position for position in by_id[start : start + BATCH]})

        # Each list keeps its own homes (G21). The earlier one's say which changes are public.
        todays = self.homes
        self.homes = _homes_on_list(players, todays, former_homes(rating_list))
        self.homes_before = _homes_on_list(players, todays, former_homes(list_before))

        homes = Authority.objects.filter(pk__among={*self.homes, *self.homes_before})
        self.path_of_home = dict(homes.values_list("pk", "path"))
        self.region_of_home = dict(homes.values_list("pk", "public_path"))

    def _read(self, position_of: dict[int, int]) -> None:
        records = Player.objects.filter(pk__among=position_of)
        # Age groups have only an earliest year, so whoever fits by their bound surely fits.
        year = Coalesce("birth_year", "earliest_birth_year")
        rows = fetch_rows(records.values_list("pk", "sex", "title", year, "home"))
        for player, sex, title, birth_year, home in rows:
            position = position_of[player]
            self.sexes[position] = sex
            self.titles[position] = sys.intern(title)
            self.birth_years[position] = birth_year or 0
            self.homes[position] = home


def _homes_on_list(
    players: Sequence[int], todays: "array[int]", former: Mapping[int, int]
) -> "array[int]":
    return pack(map(former.get, players, todays)) if former else todays
