"""Joining a newcomer's entries in a tournament's sections, where no arbiter can be asked."""

from collections import defaultdict
from collections.abc import Sequence

from accounts.actors import Actor
from players.clubs.spellings import same_club
from players.names import same_spelling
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

    With `takes_namesakes`, so it does of those with one name that no sex, birth or club tells
    apart. Whoever stays in doubt is asked about at approval.
    """
    if len(drafts) < 2:
        return
    participants = participants_of(drafts)
    by_newcomer: dict[int, list[Participant]] = defaultdict(list)
    in_doubt = []
    for found in match_participants(actor, participants.values()):
        for key in found.entrants:
            participant = participants[key.no]
            if participant.identity.kind != "newcomer":
                continue
            if found.sure and found.sure.newcomer:
                by_newcomer[found.sure.newcomer].append(participant)
            elif takes_namesakes:
                in_doubt.append(participant)
    people = list(by_newcomer.values())
    for participant in in_doubt:
        fitting = [each for each in people if all(_fits(participant, other) for other in each)]
        if len(fitting) == 1:
            fitting[0].append(participant)
        elif not fitting:
            people.append([participant])
    decisions = [
        ParticipantDecision(members, members[0].link)
        for members in people
        if members[0].link and len({each.group for each in members}) == len(members)
    ]
    identify_participants(actor, decisions)


def _fits(one: Participant, other: Participant) -> bool:
    """Says whether they have one name and sex, and no birth or club that differs."""
    first, second = one.identity.person, other.identity.person
    if one.group == other.group or first.sex != second.sex:
        return False
    if not (first.birth.startswith(second.birth) or second.birth.startswith(first.birth)):
        return False
    club, other_club = one.identity.entrant.club, other.identity.entrant.club
    if club and other_club and not same_club(club, other_club):
        return False
    return same_spelling(first.name, second.name)
