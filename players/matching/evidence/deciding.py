"""Decides who a batch's entries are. It uses no database, and a test can give it any people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from players.matching.evidence.clues import (
    CONTRADICTING,
    DOUBTFUL,
    SUPPORTING,
    Clue,
    Standing,
    weigh,
)
from players.matching.evidence.comparing import find_clues
from players.matching.evidence.grouping import EntryGroup, group_entries
from players.matching.evidence.near_names import meeting_keys
from players.matching.evidence.profiles import Profile


class Lead(NamedTuple):
    """A person whom some entries may belong to."""

    person: Profile
    clues: set[Clue]
    standing: Standing


class Ruling(NamedTuple):
    """Who some entries are. Without a person, they are one question."""

    entries: Profile
    person: Profile | None
    leads: list[Lead]  # The likeliest first. A newcomer's first entries have none.
    is_linked: bool = False  # By an answer, number or ID.


class People:
    """The records, and the newcomers found so far."""

    def __init__(self, records: Iterable[Profile]) -> None:
        self._by_key: dict[str, list[Profile]] = defaultdict(list)
        self._order: dict[Profile, int] = {}
        for record in records:
            self.add(record)

    def add(self, person: Profile) -> None:
        """Takes a new person, or what has been learnt of a known one."""
        self._order.setdefault(person, len(self._order))
        for key in meeting_keys(person):
            self._by_key[key].append(person)

    def compare(self, entries: Profile) -> Iterator[Lead]:
        """Yields everyone who is worth comparing, even if the clues rule them out."""
        met = {person for key in meeting_keys(entries) for person in self._by_key.get(key, ())}
        for person in sorted(met, key=self._order.__getitem__):
            clues = find_clues(entries, person)
            yield Lead(person, clues, weigh(clues))

    def leads(self, entries: Profile) -> list[Lead]:
        """Returns everyone who is not ruled out, the likeliest first."""
        leads = [
            lead
            for lead in self.compare(entries)
            if lead.standing and not _is_no_slip(entries, lead.clues)
        ]
        return sorted(leads, key=likelihood, reverse=True)


def decide(
    entries: Iterable[Profile], records: Iterable[Profile], doubted: Iterable[Profile] = ()
) -> list[Ruling]:
    """Returns rulings that cover each entry once. `doubted` entries are always questions.

    Each person's profile takes in the entries that are surely theirs.
    """
    people = People(records)
    groups: list[EntryGroup] = []
    asked = group_entries(doubted)
    for group in group_entries(entries):
        if group.hides_namesakes:
            asked.append(group)
        else:
            groups.append(group)

    # Records go first, since the days on which they played rule them out for namesakes.
    rulings = []
    unclaimed = []
    for group in groups:
        leads = people.leads(group.profile)
        if not _sure_person(leads):
            unclaimed.append(group)
        elif len(leads) > 1 and _may_be_several(people, group):
            asked.append(group)
        else:
            rulings.append(_credit(people, group, leads))

    for group in unclaimed:
        leads = people.leads(group.profile)
        if _sure_person(leads) or not (leads or group.rests_on_name_alone):
            rulings.append(_credit(people, group, leads))
        else:
            asked.append(group)

    for group in asked:
        rulings += _ask(people, group)
    return rulings


def _sure_person(leads: list[Lead]) -> Profile | None:
    """Returns the person who is sure, unless another is likely too."""
    strong = [lead for lead in leads if lead.standing >= Standing.LIKELY]
    return strong[0].person if [lead.standing for lead in strong] == [Standing.SURE] else None


def only_fitting(leads: list[Lead], doubts: Set[Clue] = DOUBTFUL) -> Lead | None:
    """Returns the one namesake whom nothing speaks against, unless another has more in favour."""
    standing = [lead for lead in leads if not lead.clues & CONTRADICTING]
    namesakes = [lead for lead in standing if Clue.SAME_NAME in lead.clues]
    if len(namesakes) != 1 or namesakes[0].clues & doubts:
        return None
    [fit] = namesakes
    in_favour = {Clue.SAME_BIRTH_YEAR, *SUPPORTING}
    has_rival = any((lead.clues & in_favour) - fit.clues for lead in leads)
    return None if has_rival else fit


def _credit(people: People, group: EntryGroup, leads: list[Lead]) -> Ruling:
    person = _sure_person(leads) or Profile()
    person.absorb(group.profile)
    people.add(person)
    return Ruling(group.profile, person, leads)


def _ask(people: People, group: EntryGroup) -> list[Ruling]:
    """Returns one question for the group, or one for each entry if they may be several people's."""
    leads = people.leads(group.profile)
    if not leads and _is_one_section(group):
        return [_credit(people, single, leads=[]) for single in group.apart()]
    parts = group.apart() if _may_be_several(people, group) else [group]
    return [Ruling(part.profile, None, people.leads(part.profile)) for part in parts]


def _is_one_section(group: EntryGroup) -> bool:
    """Says whether the group is just namesakes side by side, who are plainly different people."""
    keys = group.profile.keys
    return len(keys) > 1 and len({key.section for key in keys}) == 1


def _may_be_several(people: People, group: EntryGroup) -> bool:
    if group.hides_namesakes:
        return True
    least = Standing.POSSIBLE if group.rests_on_name_alone else Standing.LIKELY
    fitting = {
        lead.person
        for entry in group.entries
        for lead in people.leads(entry)
        if lead.standing >= least and Clue.SAME_NAME in lead.clues
    }
    return len(fitting) > 1


def _is_no_slip(entries: Profile, clues: set[Clue]) -> bool:
    """Says whether a near name recurs. A slip does not, so it is a sibling's or a schoolmate's."""
    if Clue.NEAR_NAME not in clues or Clue.SAME_BIRTH_DATE in clues:
        return False
    return len(entries.sightings) > 1


def likelihood(lead: Lead) -> tuple[int, ...]:
    return (lead.standing, -len(lead.clues & CONTRADICTING), Clue.SAME_NAME in lead.clues)
