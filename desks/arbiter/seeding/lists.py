"""Seeding lists: players with the rating in force on a day, or their base rating."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.regions import public_path
from common.spreadsheets.writing import OutputSheet, Row
from players.models import Player
from players.privacy import PublicPlayer, is_masked, mask
from ratings.engine_input import entrant_of
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import read_standings
from ratings.systems import Calendar
from tournaments.display.rating_changes import BASES

BATCH = 2000


class Seed(NamedTuple):
    player: PublicPlayer
    rating: int | None
    basis: str


class Seeding:
    def __init__(self, system: str, day: date) -> None:
        calendar = Calendar(system)
        self.rulebook, self.day = calendar.rulebook, day
        self.in_force, self.is_provisional = calendar.in_force(day), calendar.is_provisional(day)
        self.pending = StoredPeriod(calendar)
        self.bases = {basis: str(label) for basis, label in BASES.items()}

    def of_entrants(self, players: Iterable[Player]) -> list[Seed]:
        """Those whom the arbiter has named, so under their names. Strongest first."""
        return sorted(self.seeds(list(players)), key=lambda seed: -(seed.rating or 0))

    def of_register(self, players: QuerySet[Player]) -> Iterator[Seed]:
        """A whole region is more than one event needs, so its masked players stay masked."""
        stream = (
            players.filter(merged_into=None)
            .select_related("home")
            .order_by("number")
            .iterator(BATCH)
        )
        while batch := list(islice(stream, BATCH)):
            yield from self.seeds(batch, masking=True)

    def seeds(self, players: list[Player], masking: bool = False) -> Iterator[Seed]:
        keys = [player.pk for player in players if player.pk]
        standings = read_standings(self.in_force, keys)
        unlisted = self.pending.as_far_as(
            [key for key in keys if key not in standings or not standings[key].rating]
        )
        for player in players:
            entrant, listed = entrant_of(player, self.rulebook, self.day), standings.get(player.pk)
            basis, seated = self.rulebook.seat(entrant, listed)
            rating = (
                self.rulebook.seeding(entrant, listed) if player.sex else None
            )  # A base depends on the sex.
            if not seated and (
                first := self.rulebook.unlisted_rating(unlisted.holdings.get(player.pk), self.day)
            ):
                basis, seated, rating = "first", first, first
            shown = _shown(player, masking and is_masked(player))
            yield Seed(
                shown, rating, self.bases.get(basis if seated else "base", "") if rating else ""
            )


def _shown(player: Player, masked: bool) -> PublicPlayer:
    region = public_path(player.home.path) if player.pk else ""
    name, ids = (
        (mask(player.name), ("", "")) if masked else (player.name, (player.fide_id, player.fmjd_id))
    )
    return PublicPlayer(
        player.pk,
        player.number,
        name,
        player.sex,
        player.birth_year,
        region,
        player.title,
        *ids,
        masked,
        None,
    )


def seeding_page(seeds: Iterable[Seed], titles: list[str]) -> OutputSheet:
    header = [
        _("Number in the register"),
        _("Name"),
        _("Sex"),
        _("Birth year"),
        _("Region"),
        _("Title"),
    ]
    sexes = {code: str(label) for code, label in Player.Sex.choices}

    def row(seed: Seed) -> Row:
        who = seed.player
        return [
            who.number,
            who.name,
            sexes.get(who.sex),
            who.birth_year,
            who.region,
            who.title,
            seed.rating,
            seed.basis,
        ]

    return OutputSheet(
        _("Seeding list"),
        [*header, _("Rating"), _("Rating's basis")],
        map(row, seeds),
        titles,
        (),
        [0],
    )
