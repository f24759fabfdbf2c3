"""A list as compact columns in this process's memory: 200,000 rows take a few megabytes, and a filter no query.

A *position* is a row's index in every column. Active players come first, then inactive ones, then those removed; each
group is in order of rating. No column holds a name.
"""

import sys
from array import array
from collections import Counter
from datetime import date
from itertools import islice

from django.db.models.functions import Coalesce

from accounts.models import Authority
from accounts.regions import public_path
from common.db.bulk import fetch_rows
from players.models import Change, Player
from ratings.models import Revision
from ratings.storage.lists import entries
from ratings.storage.tally import PRINTED

BATCH = 5000


def register_stamp() -> str:
    """Changes with every edit of a record, since each leaves a `Change`; a new record is on no list yet."""
    return str(Change.objects.order_by("-pk").values_list("pk", "at").first())


class Figures:
    """What a revision prints, which never changes. 0 stands for no rating."""

    def __init__(self, revision: Revision) -> None:
        self.players, self.ratings, self.previous, self.games = (array(code) for code in "ihhi")
        self.last_played: list[date] = []
        self.rules: list[str] = []
        # The statuses happen to be wanted in alphabetical order.
        rows = entries(revision).order_by(
            "status", Coalesce("rating", "previous").desc(), "player_id"
        )
        stream = rows.values_list(
            "player",
            Coalesce("rating", 0),
            Coalesce("previous", 0),
            "games",
            "last_played",
            "rule",
            "status",
        ).iterator(BATCH)
        days: dict[date, date] = {}
        counts: Counter[str] = Counter()
        while batch := list(islice(stream, BATCH)):
            players, ratings, previous, games, last_played, rules, statuses = zip(
                *batch, strict=True
            )
            self.players.extend(players)
            self.ratings.extend(ratings)
            self.previous.extend(previous)
            self.games.extend(games)
            self.last_played.extend(map(days.setdefault, last_played, last_played))
            self.rules.extend(map(sys.intern, rules))
            counts.update(statuses)
        self.spans: dict[str, range] = {}
        start = 0
        for status in PRINTED:
            self.spans[status] = range(start, start := start + counts[status])


class PlayerColumns:
    """What the register says of a list's players, as far as filters and sign-offs need it. 0 is no birth year."""

    def __init__(self, players: "array[int]") -> None:
        by_key = sorted(range(len(players)), key=players.__getitem__)
        self.sexes, self.titles = [""] * len(players), [""] * len(players)
        self.birth_years, self.homes = (
            array("h", [0]) * len(players),
            array("i", [0]) * len(players),
        )
        for start in range(0, len(players), BATCH):
            positions = {players[position]: position for position in by_key[start : start + BATCH]}
            records = Player.objects.filter(pk__among=positions).values_list(
                "pk", "sex", "title", "birth_year", "home"
            )
            for key, sex, title, year, home in fetch_rows(records):
                position = positions[key]
                self.sexes[position], self.titles[position] = sex, sys.intern(title)
                self.birth_years[position], self.homes[position] = year or 0, home
        self.paths = dict(
            Authority.objects.filter(pk__among=set(self.homes)).values_list("pk", "path")
        )
        self.regions = {key: public_path(path) for key, path in self.paths.items()}
