"""Finds pairs of records that may be one person, in one pass over the register."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from django.core.cache import caches
from django.db import transaction
from django.db.models import QuerySet

from accounts.actors import Actor
from accounts.audit import record
from common.findings import Refusal, text
from players import names
from players.edition import current_edition
from players.matching.details import PlayerDetails, conflict, one_extends_other, read_details
from players.models import DistinctPair, Player
from players.register import own_players, players_to_edit

# In a larger group a likeness means little, and its pairs would grow with the square of its size.
MOST_ALIKE = 5


class Similarity(IntEnum):
    """What two records share, the strongest evidence first."""

    OUTSIDE_ID = 1
    NAME_AND_DATE = 2
    SOUND_AND_DATE = 3
    NAME_AND_YEAR = 4
    NAME_ALONE = 5


class DuplicatePair(NamedTuple):
    """Two records that may be one person. Pairs sort with the likeliest first."""

    similarity: Similarity
    first_id: int  # The older record.
    second_id: int

    @property
    def ids(self) -> tuple[int, int]:
        return self.first_id, self.second_id


def find_duplicates(actor: Actor) -> list[DuplicatePair]:
    """Returns the pairs among the actor's players, without those marked as two people."""
    # This cache is the process's own, so `hash` gives the same key each time.
    key = f"duplicates:{current_edition()}:{hash(actor.authority_path)}"
    pairs = caches["pages"].get_or_set(key, lambda: _scan_register(actor)) or []
    distinct = set(DistinctPair.objects.values_list("first", "second"))
    return [pair for pair in pairs if pair.ids not in distinct]


@transaction.atomic
def mark_distinct(actor: Actor, one: str, other: str) -> None:
    """Takes a pair, by their numbers, off the list of duplicates."""
    first, second = _pair_to_edit(actor, one, other)
    DistinctPair.objects.get_or_create(first=first, second=second)
    record(
        actor,
        "mark-distinct",
        text("%(one)s and %(other)s are two people", one=first, other=second),
        subject=f"player:{first}",
        authority_path=actor.authority_path,
    )


@transaction.atomic
def unmark_distinct(actor: Actor, one: str, other: str) -> None:
    """Undoes `mark_distinct`."""
    first, second = _pair_to_edit(actor, one, other)
    deleted, _by_model = DistinctPair.objects.filter(first=first, second=second).delete()
    if not deleted:
        raise Refusal(text("These records are not marked as two people."))
    record(
        actor,
        "unmark-distinct",
        text("%(one)s and %(other)s are no longer marked as two people", one=first, other=second),
        subject=f"player:{first}",
        authority_path=actor.authority_path,
    )


def distinct_pairs(actor: Actor) -> QuerySet[DistinctPair]:
    """Returns the pairs of the actor's players that are marked as two people, the latest first."""
    players = own_players(actor)
    pairs = DistinctPair.objects.filter(first__in=players, second__in=players)
    return pairs.select_related("first", "second").order_by("-pk")


def _pair_to_edit(actor: Actor, one: str, other: str) -> list[Player]:
    """Returns the two players, the older record first."""
    if one == other:
        raise Refusal(text("Give two different numbers."))
    return sorted(players_to_edit(actor, [one, other]), key=lambda player: player.pk)


def _scan_register(actor: Actor) -> list[DuplicatePair]:
    by_sound = defaultdict(list)
    by_outside_id = defaultdict(list)
    for player in read_details(own_players(actor).order_by("id")):
        by_sound[names.sound_key(player.name)].append(player)
        if player.fide_id:
            by_outside_id["fide", player.fide_id].append(player)
        if player.fmjd_id:
            by_outside_id["fmjd", player.fmjd_id].append(player)

    pairs = [
        DuplicatePair(Similarity.OUTSIDE_ID, one.id, other.id)
        for one, other in _pairs_within(by_outside_id.values())
    ]
    for sounding_alike in by_sound.values():
        for one, other in _pairs_within(_groups_to_compare(sounding_alike)):
            similarity = _similarity(one, other)
            if similarity:
                pairs.append(DuplicatePair(similarity, one.id, other.id))

    strongest: dict[tuple[int, int], DuplicatePair] = {}
    for pair in sorted(pairs):
        strongest.setdefault(pair.ids, pair)
    return list(strongest.values())


def _pairs_within(
    groups: Iterable[list[PlayerDetails]],
) -> Iterator[tuple[PlayerDetails, PlayerDetails]]:
    """Yields every pair of a small group. In a large one, pairs the oldest record with the rest."""
    for group in groups:
        if len(group) <= MOST_ALIKE:
            yield from combinations(group, 2)
        else:
            oldest, *others = group
            yield from ((oldest, other) for other in others)


def _groups_to_compare(sounding_alike: list[PlayerDetails]) -> list[list[PlayerDetails]]:
    """Splits the many players of a common name by birth date, and by spelling and birth year."""
    if len(sounding_alike) <= MOST_ALIKE:
        return [sounding_alike]
    by_birth_date = defaultdict(list)
    by_name_and_year = defaultdict(list)
    for player in sounding_alike:
        if player.birth_date:
            by_birth_date[player.birth_date].append(player)
        by_name_and_year[names.spelling_key(player.name), player.birth_year].append(player)
    small_groups = [group for group in by_name_and_year.values() if len(group) <= MOST_ALIKE]
    return [*by_birth_date.values(), *small_groups]


def _similarity(one: PlayerDetails, other: PlayerDetails) -> Similarity | None:
    """Compares two players whose names sound alike. Returns None if they seem to be two people."""
    if (
        conflict(one.birth_year, other.birth_year)
        or conflict(one.birth_date, other.birth_date)
        or conflict(one.fide_id, other.fide_id)
        or conflict(one.fmjd_id, other.fmjd_id)
    ):
        return None
    same_name = names.names_agree(one.name, other.name)
    same_sex = one.sex == other.sex
    if one.birth_date and other.birth_date:
        if same_name:
            return Similarity.NAME_AND_DATE
        return Similarity.SOUND_AND_DATE if same_sex else None
    if not same_name or not same_sex:
        return None
    if one.birth_year and other.birth_year:
        return Similarity.NAME_AND_YEAR
    return Similarity.NAME_ALONE if one_extends_other(one.home__path, other.home__path) else None
