"""Seeding lists: players with the rating in force on a day, or their base rating."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.batches import in_batches
from common.spreadsheets.writing import OutputSheet, SheetRow
from players.models import Player
from players.privacy.public import PublicPlayer, is_masked, mask
from ratings.engine_input import entrant_of
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import read_entries
from ratings.systems import Calendar
from tournaments.display.rating_changes import BASIS_LABELS

BATCH_SIZE = 2000


class Seed(NamedTuple):
    """A row of a seeding list."""

    player: PublicPlayer
    rating: int | None
    basis: str  # Where the rating is from, in words, unless it is from the list.


class SeedingRatings:
    """The ratings to pair by, for an event of one system that starts on `day`."""

    def __init__(self, system: str, day: date) -> None:
        calendar = Calendar(system)
        self.rulebook = calendar.timeline.on(day)
        self.day = day
        self.in_force = calendar.in_force(day)
        self.is_provisional = calendar.is_provisional(day)
        self.period = StoredPeriod(calendar)
        self.basis_labels = {basis: str(label) for basis, label in BASIS_LABELS.items()}

    def for_entrants(self, players: Iterable[Player]) -> list[Seed]:
        """Returns seeds, strongest first, for players who have been through `seen_by`."""
        return sorted(self.seeds(list(players)), key=lambda seed: -(seed.rating or 0))

    def for_region(self, players: QuerySet[Player]) -> Iterator[Seed]:
        """Yields seeds by number. A region is more than one event needs, so masks stay on."""
        players = players.filter(merged_into=None).select_related("home").order_by("number")
        for batch in in_batches(players.iterator(BATCH_SIZE), BATCH_SIZE):
            yield from self.seeds(batch, masking=True)

    def seeds(self, players: list[Player], masking: bool = False) -> Iterator[Seed]:
        """Yields a seed for each player, in order. A newcomer is an unsaved player."""
        player_ids = [player.pk for player in players if player.pk]
        entries = read_entries(self.in_force, player_ids)
        unrated_ids = [pk for pk in player_ids if pk not in entries or not entries[pk].rating]
        since_list = self.period.period_before(unrated_ids)
        for player in players:
            entrant = entrant_of(player, self.rulebook, self.day)
            entry = entries.get(player.pk)
            entry_rating = self.rulebook.entry_rating(entrant, entry)
            basis = entry_rating.basis
            # A base rating depends on the sex.
            rating = self.rulebook.seeding(entrant, entry) if player.sex else None
            if not entry_rating.rating:
                holding = since_list.holdings.get(player.pk)
                first_rating = self.rulebook.unlisted_rating(holding, self.day)
                basis = "first" if first_rating else "base"
                rating = first_rating or rating
            yield Seed(
                player=_public_player(player, masked=masking and is_masked(player)),
                rating=rating,
                basis=self.basis_labels.get(basis, "") if rating else "",
            )


def _public_player(player: Player, masked: bool) -> PublicPlayer:
    return PublicPlayer(
        id=player.pk,
        number=player.number,
        name=mask(player.name) if masked else player.name,
        sex=player.sex,
        birth_year=player.birth_year,
        region=player.home.public_path if player.pk else "",
        title=player.title,
        fide_id="" if masked else player.fide_id,
        fmjd_id="" if masked else player.fmjd_id,
        masked=masked,
        merged_into_id=None,
    )


def seeding_sheet(seeds: Iterable[Seed], titles: list[str]) -> OutputSheet:
    header = [
        _("Number in the register"),
        _("Name"),
        _("Sex"),
        _("Birth year"),
        _("Region"),
        _("Title"),
        _("Rating"),
        _("Rating's basis"),
    ]
    sex_labels = {code: str(label) for code, label in Player.Sex.choices}

    def row_for(seed: Seed) -> SheetRow:
        player = seed.player
        return [
            player.number,
            player.name,
            sex_labels.get(player.sex),
            player.birth_year,
            player.region,
            player.title,
            seed.rating,
            seed.basis,
        ]

    return OutputSheet(
        name=_("Seeding list"),
        header=header,
        rows=map(row_for, seeds),
        titles=titles,
        text_columns=[0],
    )
