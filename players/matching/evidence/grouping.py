"""Gathers a batch's entries into groups that look like one person's, to decide each only once."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, product

from players.clubs.spellings import same_club
from players.matching.evidence.comparing import clashes, facts_conflict, plays_far_up
from players.matching.evidence.profiles import Profile
from players.names import spelling_key


class EntryGroup:
    """Entries with one name and one club, or none, whose other facts agree."""

    def __init__(self, entries: list[Profile]) -> None:
        self.entries = entries
        self.profile = Profile.joining(entries)

    def add(self, entry: Profile) -> None:
        self.entries.append(entry)
        self.profile.absorb(entry)

    def takes(self, entry: Profile) -> bool:
        first = self.entries[0]
        if first.clubs or entry.clubs:
            agrees = any(same_club(*pair) for pair in product(first.clubs, entry.clubs))
        else:
            agrees = _birth_dates(first) == _birth_dates(entry) and first.ids == entry.ids
        return agrees and not facts_conflict(entry, self.profile)

    @property
    def rests_on_name_alone(self) -> bool:
        """Whether it has several entries, and nothing else says that they are one person's."""
        profile = self.profile
        return len(self.entries) > 1 and not (profile.clubs or profile.ids or _birth_dates(profile))

    @property
    def hides_namesakes(self) -> bool:
        """Whether one person could not have made all the entries."""
        bounds = self.profile.birth_bounds
        if bounds and any(plays_far_up(max(bounds), each) for each in self.profile.sightings):
            return True
        return any(any(clashes(*pair)) for pair in combinations(self.profile.sightings, 2))

    def apart(self) -> list["EntryGroup"]:
        return [EntryGroup([entry]) for entry in self.entries]


def group_entries(entries: Iterable[Profile]) -> list[EntryGroup]:
    """Returns the groups, the largest first: the usual spelling is met before a slip."""
    by_name: dict[str, list[EntryGroup]] = defaultdict(list)
    for entry in sorted(entries, key=_fullness, reverse=True):
        [name] = entry.names
        groups = by_name[spelling_key(name)]
        fitting = [group for group in groups if group.takes(entry)]
        if len(fitting) == 1:
            fitting[0].add(entry)
        else:
            groups.append(EntryGroup([entry]))
    every_group = [group for groups in by_name.values() for group in groups]
    return sorted(every_group, key=lambda group: (-len(group.entries), min(group.profile.keys)))


def _fullness(entry: Profile) -> int:
    """The fullest spelling of a club starts its group, since shortenings may not fit each other."""
    return sum(map(len, entry.clubs))


def _birth_dates(profile: Profile) -> set[str]:
    return {birth for birth in profile.births if len(birth) > 4}
