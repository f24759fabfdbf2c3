"""The age groups of invented tournaments, and who enters them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from operations.demo.people import InventedPlayer, age_in, school_of

YOUNGEST_ENTRANT = 6
SHARE_OF_SHORT_SPELLINGS = 0.3


class AgeGroup(NamedTuple):
    title: str
    oldest: int
    sexes: str = "MF"


BOYS_UNDER_10 = AgeGroup("U10男子组", oldest=10, sexes="M")
GIRLS_UNDER_12 = AgeGroup("U12女子组", oldest=12, sexes="F")
BOYS_UNDER_14 = AgeGroup("U14男子组", oldest=14, sexes="M")
UNDER_12 = AgeGroup("U12组", oldest=12)
OPEN = AgeGroup("公开组", oldest=120)


def draw_entrants(
    random: Random,
    people: Sequence[InventedPlayer],
    sizes: dict[AgeGroup, int],
    year: int,
) -> dict[AgeGroup, list[InventedPlayer]]:
    """Fills the groups in their order. Nobody is in two, and each has their school of that year."""
    # Every ninth player seldom enters, so that some become inactive.
    waiting = [
        person for place, person in enumerate(people) if place % 9 < 8 or random.random() < 0.02
    ]
    random.shuffle(waiting)
    entrants = {}
    for group, size in sizes.items():
        chosen = [person for person in waiting if _may_enter(person, group, year)][:size]
        entered = {person.record.pk for person in chosen}
        waiting = [person for person in waiting if person.record.pk not in entered]
        entrants[group] = [_with_school(random, person, year) for person in chosen]
    return entrants


def _may_enter(person: InventedPlayer, group: AgeGroup, year: int) -> bool:
    age = age_in(person.record, year)
    return YOUNGEST_ENTRANT <= age <= group.oldest and person.record.sex in group.sexes


def _with_school(random: Random, person: InventedPlayer, year: int) -> InventedPlayer:
    """Gives the school as an entry form would: sometimes shortened."""
    school = school_of(person.record, year)
    if random.random() < SHARE_OF_SHORT_SPELLINGS:
        school = school.replace("市", "").replace("区", "")
    return person._replace(club=school)
