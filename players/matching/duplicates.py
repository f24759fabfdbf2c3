"""Finding two records that may be one person, in one pass over the register."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from enum import IntEnum
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from django.core.cache import caches
from django.db import transaction

from accounts.actors import Actor
from accounts.audit import record
from common.db.bulk import collector_paused
from common.findings import Refusal, text
from players import names
from players.edition import current_edition
from players.models import DistinctPair, Player
from players.register import players_for

# In a larger group a likeness means little, and its pairs would grow with the square of its size.
MOST_ALIKE = 5

_identifying = attrgetter("birth_year", "birth_date", "fide_id", "fmjd_id")


class Sign(IntEnum):
    """What two records share, the most telling first."""

    OUTSIDE_ID = 1
    NAME_AND_DATE = 2
    SOUND_AND_DATE = 3
    NAME_AND_YEAR = 4
    NAME_ALONE = 5


class Pair(NamedTuple):
    sign: Sign
    first: int  # The older record.
    second: int


class _Record(NamedTuple):
    id: int
    name: str
    sex: str
    birth_year: int | None
    birth_date: date | None
    home__path: str
    fide_id: str
    fmjd_id: str


def find_duplicates(actor: Actor) -> list[Pair]:
    """Among the actor's own players, leaving out the pairs that were marked as two people."""
    key = f"duplicates:{current_edition()}:{hash(actor.authority_path)}"  # This cache is the process's own.
    pairs = caches["pages"].get_or_set(key, lambda: _scan(actor)) or []
    distinct = set(DistinctPair.objects.values_list("first", "second"))
    return [pair for pair in pairs if pair[1:] not in distinct]


@collector_paused()
def _scan(actor: Actor) -> list[Pair]:
    players = Player.objects.filter(actor.covering("home__path"), merged_into=None).order_by("id")
    by_id, by_sound = defaultdict(list), defaultdict(list)
    for each in map(_Record._make, players.values_list(*_Record._fields).iterator(5000)):
        by_sound[min(names.sounds(each.name), default="")].append(each)
        for held in (("fide", each.fide_id), ("fmjd", each.fmjd_id)):
            if held[1]:
                by_id[held].append(each)
    pairs = [
        Pair(Sign.OUTSIDE_ID, one.id, other.id) for one, other in _pairs_within(by_id.values())
    ]
    for group in by_sound.values():
        if len(group) > 1:
            pairs += [
                Pair(sign, a.id, b.id) for a, b in _comparable(group) if (sign := _sign(a, b))
            ]
    return sorted({pair[1:]: pair for pair in sorted(pairs, reverse=True)}.values())


def _pairs_within(groups: Iterable[list[_Record]]) -> Iterator[tuple[_Record, _Record]]:
    for group in groups:
        yield from (
            combinations(group, 2)
            if len(group) <= MOST_ALIKE
            else ((group[0], each) for each in group[1:])
        )


def _comparable(sounding_alike: list[_Record]) -> Iterator[tuple[_Record, _Record]]:
    if len(sounding_alike) <= MOST_ALIKE:
        yield from combinations(sounding_alike, 2)
        return
    groups: dict[tuple[object, ...], list[_Record]] = defaultdict(list)
    for each in sounding_alike:
        groups[each.birth_date or each.id,].append(each)
        groups[names.writing(each.name), each.birth_year].append(each)
    yield from _pairs_within(
        group for key, group in groups.items() if len(key) == 1 or len(group) <= MOST_ALIKE
    )


def _sign(one: _Record, other: _Record) -> Sign | None:
    facts = zip(_identifying(one), _identifying(other), strict=True)
    if any(mine and theirs and mine != theirs for mine, theirs in facts):
        return None
    same_name = names.names_agree(one.name, other.name)
    if one.birth_date and other.birth_date:
        return (
            Sign.NAME_AND_DATE
            if same_name
            else Sign.SOUND_AND_DATE
            if one.sex == other.sex
            else None
        )
    if not same_name or one.sex != other.sex:
        return None
    if one.birth_year and other.birth_year:
        return Sign.NAME_AND_YEAR
    homes = sorted((one.home__path, other.home__path), key=len)
    return Sign.NAME_ALONE if homes[1].startswith(homes[0]) else None


@transaction.atomic
def mark_distinct(actor: Actor, one: str, other: str) -> None:
    """Takes a pair, by their numbers, off the list of duplicates."""
    if one == other:
        raise Refusal(text("Give two different numbers."))
    first, second = sorted(players_for(actor, [one, other]), key=lambda player: player.pk)
    DistinctPair.objects.get_or_create(first=first, second=second)
    summary = text("%(one)s and %(other)s are two people", one=first, other=second)
    record(
        actor,
        "mark-distinct",
        summary,
        subject=f"player:{first}",
        authority_path=actor.authority_path,
    )
