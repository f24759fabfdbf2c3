"""A tournament's entrants, each taken once however many systems count their group."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from django.db import transaction

from accounts.actors import Actor
from players.matching.identify import Identification, identify
from players.matching.sections import SectionToMatch
from tournaments.entrants.candidates import section_to_match, with_declared_facts
from tournaments.entrants.identifying import identify_entrants, is_guest
from tournaments.entrants.identities import Identity, identities_of, links_in_force
from tournaments.entrants.links import Link, identifying_facts
from tournaments.models import Submission

KEYS_PER_SECTION = 1_000_000  # More than any start number.


class EntrantPlace(NamedTuple):
    submission: Submission
    no: int


@dataclass(eq=False)
class Participant:
    """One entrant of one group, who has a place in each of that group's sections."""

    key: int  # In the first section, the start number.
    group: int  # Its position in the tournament.
    submission: Submission  # The first that has the entrant.
    identity: Identity
    link: Link | None
    places: list[EntrantPlace] = field(default_factory=list)  # Those that can be changed.
    is_open: bool = False  # One of those has no link.

    @property
    def is_guest(self) -> bool:
        if self.link:
            return self.link.kind == "guest"
        return is_guest(self.submission.section.traits, self.identity.entrant)


class ParticipantDecision(NamedTuple):
    participants: list[Participant]  # All are one person.
    link: Link
    is_apart: bool = False  # They are not the newcomer whom they were taken for.


def participants_of(
    changeable: Sequence[Submission], settled: Sequence[Submission] = ()
) -> dict[int, Participant]:
    """Returns the entrants of one tournament's versions, by key. `settled` ones are only read."""
    found: dict[Hashable, Participant] = {}
    for position, submission in enumerate([*changeable, *settled]):
        group = submission.section.position
        links = links_in_force(submission)
        namesakes_met: Counter[Hashable] = Counter()
        for no, identity in identities_of(submission).items():
            facts = identifying_facts(identity.entrant)
            namesakes_met[facts] += 1
            key = position * KEYS_PER_SECTION + no
            first_met = Participant(key, group, submission, identity, link=None)
            participant = found.setdefault((group, facts, namesakes_met[facts]), first_met)
            if no in links and not participant.link:
                participant.link = links[no]
                participant.identity = identity
            if position < len(changeable):
                participant.places.append(EntrantPlace(submission, no))
                participant.is_open |= no not in links
    return {participant.key: participant for participant in found.values()}


def match_participants(actor: Actor, participants: Iterable[Participant]) -> list[Identification]:
    """Returns who the matcher takes all but guests to be. It numbers them by their keys."""
    groups = defaultdict(list)
    for participant in participants:
        if not participant.is_guest:
            groups[participant.group].append(participant)
    return identify(actor, [_group_to_match(members) for members in groups.values()])


@transaction.atomic
def identify_participants(
    actor: Actor, decisions: Iterable[ParticipantDecision], newest_seen: int | None = None
) -> None:
    """Stores each decision in every section that it concerns, all or none."""
    by_submission: dict[Submission, dict[int, Link]] = defaultdict(dict)
    for participants, link, is_apart in decisions:
        key_holders = [] if is_apart else participants
        keyed = _with_newcomer_key(link, key_holders) if link.kind == "newcomer" else link
        for participant in participants:
            for submission, no in participant.places:
                by_submission[submission][no] = keyed
    for submission in sorted(by_submission, key=lambda each: each.section_id):
        identify_entrants(actor, submission, by_submission[submission], newest_seen)


def same_newcomers(participants: Iterable[Participant]) -> dict[int, list[Participant]]:
    """Returns, by each newcomer's key, the others who were declared to be the same newcomer."""
    by_newcomer: dict[str, list[Participant]] = defaultdict(list)
    for each in participants:
        if each.link and each.link.newcomer_key:
            by_newcomer[each.link.newcomer_key].append(each)
    return {
        one.key: [other for other in same if other is not one]
        for same in by_newcomer.values()
        for one in same
        if one.link and one.link.kind == "newcomer"
    }


def _group_to_match(members: Sequence[Participant]) -> SectionToMatch:
    entrants = []
    linked = {}
    for member in members:
        identity = member.identity
        entrant = with_declared_facts(identity) if identity.kind == "newcomer" else identity.entrant
        entrants.append(msgspec.structs.replace(entrant, no=member.key))
        if identity.player:
            linked[member.key] = identity.player.pk
    return section_to_match(members[0].submission, entrants)._replace(linked=linked)


def _with_newcomer_key(link: Link, participants: Iterable[Participant]) -> Link:
    earlier = [each.link for each in participants if each.link and each.link.kind == "newcomer"]
    keys = [each.newcomer_key for each in earlier if each.newcomer_key]
    return msgspec.structs.replace(link, newcomer_key=keys[0] if keys else secrets.token_hex(8))
