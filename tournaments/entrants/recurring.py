"""Joining a newcomer's entries in a tournament's sections, where no arbiter can be asked."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from accounts.actors import Actor
from players.names import spelling_key
from tournaments.entrants.participants import (
    Participant,
    ParticipantDecision,
    identify_participants,
    match_participants,
    participants_of,
)
from tournaments.models import Submission


def join_recurring_newcomers(
    actor: Actor, drafts: Sequence[Submission], takes_namesakes: bool = False
) -> None:
    """Makes one newcomer of the entries that are surely one person's.

    With `takes_namesakes`, so it does of those with one name, sex, birth and club. Whoever stays
    in doubt is asked about at approval.
    """
    if len(drafts) < 2:
        return
    participants = participants_of(drafts)
    people: dict[Hashable, list[Participant]] = defaultdict(list)
    for found in match_participants(actor, participants.values()):
        for key in found.entrants:
            participant = participants[key.no]
            if participant.identity.kind != "newcomer":
                continue
            if found.sure and found.sure.newcomer:
                people[found.sure.newcomer].append(participant)
            elif takes_namesakes:
                people[_description(participant)].append(participant)
    decisions = [
        ParticipantDecision(members, members[0].link)
        for members in people.values()
        if members[0].link and len({each.group for each in members}) == len(members)
    ]
    identify_participants(actor, decisions)


def _description(participant: Participant) -> Hashable:
    person = participant.identity.person
    return spelling_key(person.name), person.sex, person.birth, participant.identity.entrant.club
