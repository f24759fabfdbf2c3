"""Names that may be a slip for each other, and the keys under which such people meet."""

from difflib import SequenceMatcher
from functools import lru_cache

from players import names
from players.clubs.spellings import club_key
from players.matching.evidence.clues import Clue
from players.matching.evidence.profiles import Profile

LEAST_SHARE_OF_LETTERS = 0.8


@lru_cache(maxsize=100_000)
def compare_names(one: str, other: str) -> Clue:
    if names.names_agree(one, other):
        return Clue.SAME_NAME
    if not _sounds(one).isdisjoint(_sounds(other)):
        return Clue.SAME_SOUND
    if names.is_chinese(one) and names.is_chinese(other):
        is_near = not slip_keys(one).isdisjoint(slip_keys(other))
    else:
        is_near = any(
            SequenceMatcher(a=first, b=second).ratio() >= LEAST_SHARE_OF_LETTERS
            for first in _sounds(one)
            for second in _sounds(other)
        )
    return Clue.NEAR_NAME if is_near else Clue.OTHER_NAME


def slip_keys(name: str) -> set[str]:
    """Returns keys that two Chinese names share if one character of the given name is wrong.

    That is, changed, missing or swapped. A Latin name's keys are its words.
    """
    if not names.is_chinese(name):
        return set(names.pronunciations(name)[0])
    whole = names.fold(names.split_scripts(name)[0])
    if len(whole) < 3:
        return {whole}  # Without its one given character, it would be near every such name.
    return {whole, *(whole[:cut] + whole[cut + 1 :] for cut in range(1, len(whole)))}


def meeting_keys(profile: Profile) -> set[str]:
    """Returns keys such that any two profiles that are worth comparing share one."""
    keys = {birth for birth in profile.births if len(birth) > 4}
    keys.update(f"{claim.field}={claim.value}" for claim in profile.ids)
    clubs = {club_key(club) for club in profile.clubs}
    for name in profile.names:
        keys |= _sounds(name)
        keys.update(f"{slip}@{club}" for slip in slip_keys(name) for club in clubs)
    return keys


@lru_cache(maxsize=100_000)
def _sounds(name: str) -> frozenset[str]:
    return frozenset().union(*(names.sounds(part) for part in names.split_scripts(name)))
