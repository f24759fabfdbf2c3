"""Finds the clues to whether some entries are a known person's."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product

from players.clubs.spellings import is_plainly_school, is_school, may_be_same_club, same_club
from players.matching.details import one_extends_other
from players.matching.evidence.clues import Clue
from players.matching.evidence.near_names import compare_names
from players.matching.evidence.profiles import Profile, Sighting
from players.names import is_chinese

# Age groups are two years wide, so this is the youngest of one group playing in the next.
MOST_YEARS_UP = 3
YOUNGEST_AGE = 7  # Anyone younger has the same group, U8.
# A longer event, such as a league, leaves days free for others.
LONGEST_UNBROKEN_EVENT = timedelta(days=9)


def find_clues(entries: Profile, person: Profile) -> set[Clue]:
    name = _name_clue(entries, person)
    if name == Clue.OTHER_NAME:
        return {name}
    checks = (_id_clues, _sex_clues, _birth_clues, _age_clues, _club_clues, _region_clues)
    clues = {name, *(clue for check in checks for clue in check(entries, person))}
    for one, other in product(entries.sightings, person.sightings):
        clues.update(clashes(one, other))
    return clues


def clashes(one: Sighting, other: Sighting) -> Iterator[Clue]:
    """Yields why one person cannot have made both entries."""
    is_one_section = one.key and other.key and one.key.section == other.key.section
    if is_one_section or (one.event and one.event == other.event):
        yield Clue.SAME_SECTION
    elif one.start and one.end and other.start and other.end:
        if one.start > other.end or other.start > one.end:
            return
        # An approved event comes again when it is corrected, or sent for another system.
        is_sent_again = not (one.key and other.key) and one.title == other.title
        longest = max(one.end - one.start, other.end - other.start)
        if longest <= LONGEST_UNBROKEN_EVENT and not is_sent_again:
            yield Clue.SAME_DAY


def facts_conflict(one: Profile, other: Profile) -> bool:
    """Says whether the two have another sex, birth or ID."""
    clues = {*_id_clues(one, other), *_sex_clues(one, other), *_birth_clues(one, other)}
    return bool(clues & {Clue.OTHER_ID, Clue.OTHER_SEX, Clue.OTHER_BIRTH})


def _name_clue(entries: Profile, person: Profile) -> Clue:
    if len(entries.names) == 1 and entries.names == person.names:
        return Clue.SAME_NAME
    pairs = list(product(entries.names, person.names))
    # Pinyin agrees with every name of that sound, so characters decide where both have them.
    in_characters = [pair for pair in pairs if all(map(is_chinese, pair))]
    clues = [compare_names(*pair) for pair in in_characters or pairs]
    return min(clues)


def _id_clues(entries: Profile, person: Profile) -> Iterator[Clue]:
    for one, other in product(entries.ids, person.ids):
        if one.field == other.field:
            yield Clue.SAME_ID if one == other else Clue.OTHER_ID


def _sex_clues(entries: Profile, person: Profile) -> Iterator[Clue]:
    if entries.sexes and person.sexes:
        yield Clue.SEX_FITS if len(entries.sexes | person.sexes) == 1 else Clue.OTHER_SEX


def _birth_clues(entries: Profile, person: Profile) -> Iterator[Clue]:
    for one, other in product(entries.births, person.births):
        if not one_extends_other(one, other):
            yield Clue.OTHER_BIRTH
        elif len(one) > 4 and len(other) > 4:
            yield Clue.SAME_BIRTH_DATE
        else:
            yield Clue.SAME_BIRTH_YEAR


def _age_clues(entries: Profile, person: Profile) -> Iterator[Clue]:
    births = [int(birth[:4]) for birth in entries.births | person.births]
    if not births and not (entries.birth_bounds and person.birth_bounds):
        return
    sightings = entries.sightings if person.births else entries.sightings + person.sightings
    bounds = [each.earliest_birth_year for each in sightings if each.earliest_birth_year]
    if not bounds:
        return
    # Without a birth, the youngest section played in says most about it.
    born = min(births) if births else max(bounds)
    if born < max(bounds):
        yield Clue.TOO_OLD
    elif any(plays_far_up(born, sighting) for sighting in sightings):
        yield Clue.PLAYS_FAR_UP
    else:
        yield Clue.AGE_FITS


def plays_far_up(born: int, sighting: Sighting) -> bool:
    """Says whether a child born in that year would be two or more age groups above their own."""
    if not sighting.earliest_birth_year or not sighting.start:
        return False
    counts_as_born = min(born, sighting.start.year - YOUNGEST_AGE)
    return counts_as_born - sighting.earliest_birth_year > MOST_YEARS_UP


def _club_clues(entries: Profile, person: Profile) -> Iterator[Clue]:
    if not entries.clubs or not person.clubs:
        return
    pairs = list(product(entries.clubs, person.clubs))
    if any(same_club(*pair) for pair in pairs):
        yield Clue.SAME_CLUB
    elif any(may_be_same_club(*pair) for pair in pairs):
        yield Clue.OTHER_CLUB
    elif all(map(is_school, entries.clubs)) and any(map(is_school, person.clubs)):
        yield Clue.OTHER_SCHOOL
        if _alternate(_school_days(entries), _school_days(person)):
            yield Clue.TWO_SCHOOLS
    else:
        yield Clue.OTHER_CLUB


def _school_days(profile: Profile) -> list[date]:
    """Returns when the person entered for what is plainly a school."""
    schools = [club for club in profile.clubs if is_plainly_school(club)]
    return [
        each.start
        for each in profile.sightings
        if each.start and each.club and any(same_club(each.club, school) for school in schools)
    ]


def _alternate(one: list[date], other: list[date]) -> bool:
    """Says whether either school comes back after the other, which no move explains."""
    return bool(one and other) and min(one) < max(other) and min(other) < max(one)


def _region_clues(entries: Profile, person: Profile) -> Iterator[Clue]:
    # Children travel within their city, so only the province and the city count.
    pairs = [
        zip(one.split("/")[:2], other.split("/")[:2], strict=False)
        for one, other in product(entries.regions, person.regions)
    ]
    if pairs and all(any(ours != theirs for ours, theirs in pair) for pair in pairs):
        yield Clue.OTHER_REGION
