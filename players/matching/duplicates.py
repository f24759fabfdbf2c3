"""Finds pairs of records that may be one person, in one pass over the register."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from datetime import date
from enum import IntEnum
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.actors import Actor
from accounts.audit import record
from common.findings import Refusal, text
from players import names
from players.clubs.spellings import same_club
from players.matching.details import conflict
from players.matching.evidence.clues import CONTRADICTING, DOUBTFUL, Clue, weigh
from players.matching.evidence.comparing import find_clues
from players.matching.evidence.profiles import Profile
from players.matching.evidence.records import read_profiles
from players.models import Appearance, DistinctPair, Player
from players.register import own_players, players_to_edit

# In a larger group a likeness means little, and its pairs would grow with the square of its size.
MOST_ALIKE = 5


class Similarity(IntEnum):
    """What two records share, the strongest evidence first."""

    OUTSIDE_ID = 1
    NAME_AND_DATE = 2
    SOUND_AND_DATE = 3
    NAME_AND_CLUB = 4
    NAME_AND_YEAR = 5
    SOUND_AND_CLUB = 6
    NAME_ALONE = 7


# The clues that each similarity needs.
_NEEDED = {
    Similarity.OUTSIDE_ID: {Clue.SAME_ID},
    Similarity.NAME_AND_DATE: {Clue.SAME_NAME, Clue.SAME_BIRTH_DATE},
    Similarity.SOUND_AND_DATE: {Clue.SAME_SOUND, Clue.SAME_BIRTH_DATE},
    Similarity.NAME_AND_CLUB: {Clue.SAME_NAME, Clue.SAME_CLUB},
    Similarity.NAME_AND_YEAR: {Clue.SAME_NAME, Clue.SAME_BIRTH_YEAR},
    Similarity.SOUND_AND_CLUB: {Clue.SAME_SOUND, Clue.SAME_CLUB},
    Similarity.NAME_ALONE: {Clue.SAME_NAME},
}
# An entrant with one of these may be a question. Two records with one are two people.
_TWO_PEOPLE = {Clue.OTHER_ID, Clue.OTHER_BIRTH, Clue.SAME_SECTION}


class DuplicatePair(NamedTuple):
    """Two records that may be one person. Pairs sort with the likeliest first."""

    similarity: Similarity
    doubts: int  # How many clues speak against it.
    first_id: int  # The older record.
    second_id: int
    clues: frozenset[Clue]

    @property
    def ids(self) -> tuple[int, int]:
        return self.first_id, self.second_id


class _Glimpse(NamedTuple):
    """As little of a record as the pass over the whole register needs."""

    id: int
    name: str
    birth_year: int | None
    birth_date: date | None
    fide_id: str
    fmjd_id: str


def without_distinct(pairs: Iterable[DuplicatePair]) -> list[DuplicatePair]:
    """Leaves out the pairs that are marked as two people."""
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


def scan_register(actor: Actor) -> list[DuplicatePair]:
    """Returns the pairs among the actor's players. Only those that look alike are weighed."""
    alike = _alike_pairs(own_players(actor))
    profiles = read_profiles({pk for ids in alike for pk in ids})
    pairs = []
    for first_id, second_id in alike:
        clues = _clues_between(profiles[first_id], profiles[second_id])
        similarity = _similarity(clues)
        if similarity:
            doubts = len(clues & (CONTRADICTING | DOUBTFUL))
            pairs.append(DuplicatePair(similarity, doubts, first_id, second_id, clues))
    return sorted(pairs)


def _clues_between(first: Profile, second: Profile) -> frozenset[Clue]:
    # A record without a birth goes second, where its sections' age limits are checked.
    clues = find_clues(second, first) if second.births else find_clues(first, second)
    if first.ids & second.ids:
        clues.add(Clue.SAME_ID)  # Whatever the names are.
    return frozenset(clues)


def _alike_pairs(players: QuerySet[Player]) -> set[tuple[int, int]]:
    """Returns the ids of the records that are worth comparing, the older one first."""
    sound_key = cache(names.sound_key)  # Many players share each name.
    by_sound = defaultdict(list)
    by_outside_id = defaultdict(list)
    rows = players.order_by("id").values_list(*_Glimpse._fields)
    for player in map(_Glimpse._make, rows.iterator(5000)):
        by_sound[sound_key(player.name)].append(player)
        if player.fide_id:
            by_outside_id["fide", player.fide_id].append(player)
        if player.fmjd_id:
            by_outside_id["fmjd", player.fmjd_id].append(player)

    clubs = defaultdict(list)
    at_clubs = Appearance.objects.filter(player__in=players).exclude(spelling=None)
    memberships = at_clubs.values_list("player", "spelling__club__name").distinct()
    for pk, club in memberships.iterator(5000):
        clubs[pk].append(club)

    pairs = {(one.id, other.id) for one, other in _pairs_within(by_outside_id.values())}
    for sounding_alike in by_sound.values():
        for one, other in _pairs_within(_groups_to_compare(sounding_alike, clubs)):
            if _is_worth_comparing(one, other, clubs):
                pairs.add((one.id, other.id))
    return pairs


def _pairs_within(
    groups: Iterable[list[_Glimpse]],
) -> Iterator[tuple[_Glimpse, _Glimpse]]:
    """Yields every pair of a small group. In a large one, pairs the oldest record with the rest."""
    for group in groups:
        if len(group) <= MOST_ALIKE:
            yield from combinations(group, 2)
        else:
            oldest, *others = group
            yield from ((oldest, other) for other in others)


def _groups_to_compare(
    sounding_alike: list[_Glimpse], clubs: Mapping[int, list[str]]
) -> list[list[_Glimpse]]:
    """Splits the many players of a common name by birth date, by club, and by spelling and year."""
    if len(sounding_alike) <= MOST_ALIKE:
        return [sounding_alike]
    by_birth_date = defaultdict(list)
    by_club = defaultdict(list)
    by_name_and_year = defaultdict(list)
    spellings = {player.name for player in sounding_alike}
    spelling_keys = {name: names.spelling_key(name) for name in spellings}
    for player in sounding_alike:
        if player.birth_date:
            by_birth_date[player.birth_date].append(player)
        for club in clubs.get(player.id, ()):
            by_club[club].append(player)
        by_name_and_year[spelling_keys[player.name], player.birth_year].append(player)
    small_groups = [group for group in by_name_and_year.values() if len(group) <= MOST_ALIKE]
    groups = [*by_birth_date.values(), *by_club.values(), *small_groups]
    return [group for group in groups if len(group) > 1]


def _is_worth_comparing(one: _Glimpse, other: _Glimpse, clubs: Mapping[int, list[str]]) -> bool:
    """Saves reading the whole profiles of two players who share only the sound of a name."""
    if conflict(one.birth_year, other.birth_year) or conflict(one.birth_date, other.birth_date):
        return False
    if one.birth_date and other.birth_date:
        return True
    if one.name == other.name:
        return True
    club_pairs = product(clubs.get(one.id, ()), clubs.get(other.id, ()))
    return names.names_agree(one.name, other.name) or any(same_club(*each) for each in club_pairs)


def _similarity(clues: Set[Clue]) -> Similarity | None:
    """Returns the strongest thing that two records share, or None if they seem to be two people."""
    if Clue.SAME_ID not in clues and (clues & _TWO_PEOPLE or not weigh(clues)):
        return None
    similarity = next((each for each, needed in _NEEDED.items() if needed <= clues), None)
    is_far_namesake = similarity == Similarity.NAME_ALONE and Clue.OTHER_REGION in clues
    return None if is_far_namesake else similarity
