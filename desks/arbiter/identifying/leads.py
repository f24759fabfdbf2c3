"""What the matcher says of a tournament, as one lead for each person."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from accounts.actors import Actor
from common.findings import text
from desks.arbiter.identifying.scope import IdentifyingScope
from players.matching.identify import Identification, Suggestion
from players.models import Player
from players.names import spelling_key
from players.privacy.disclosure import FoundPlayer, disclose, seen_by
from tournaments.entrants.identities import identities_of
from tournaments.entrants.newcomers import registered_meanwhile
from tournaments.entrants.participants import Participant, match_participants, same_newcomers

REGISTERED_MEANWHILE = text("This player was registered after the entrant was entered as new.")


@dataclass
class PersonLead:
    """Participants who look like one person, and who that may be."""

    participants: list[Participant]
    is_sure: bool  # Of the one suggestion or, without any, that the person is new.
    suggestions: list[Suggestion] = field(default_factory=list)  # Registered players.
    same_as: list[Participant] = field(default_factory=list)  # In other groups.
    is_in_doubt: bool = False  # A newcomer who may have been registered meanwhile.
    only_fit: Player | None = None  # The one whom nothing contradicts, though little supports.
    is_newcomer: bool = False  # Entered as one, or surely in no register.

    @property
    def is_open(self) -> bool:
        return self.is_in_doubt or any(each.is_open for each in self.participants)


def leads_for(scope: IdentifyingScope) -> list[PersonLead]:
    """Returns leads that cover every participant whose link the page can change."""
    actor = scope.opened.actor
    participants = scope.participants
    identifications = match_participants(actor, participants.values())
    leads = list(_leads_of_unlinked(participants, identifications))
    covered = {each.key for lead in leads for each in lead.participants}
    found_for = {
        key.no: identification
        for identification in identifications
        for key in identification.entrants
    }
    same_as = same_newcomers(participants.values())
    for key, participant in participants.items():
        if participant.places and key not in covered:
            lead = PersonLead([participant, *same_as.get(key, [])], is_sure=True)
            lead.is_newcomer = participant.identity.kind == "newcomer"
            if key in found_for and (participant.identity.player or not participant.is_open):
                lead.suggestions = _registered_in(found_for[key])
            covered.update(each.key for each in lead.participants)
            leads.append(lead)
    _add_registered_meanwhile(actor, scope, leads)
    _add_unregistered_namesakes(participants, leads)
    _drop_contested_fits(leads)
    return sorted(leads, key=lambda lead: lead.participants[0].key)


def _leads_of_unlinked(
    participants: Mapping[int, Participant], identifications: list[Identification]
) -> Iterator[PersonLead]:
    newcomers: defaultdict[int, list[Participant]] = defaultdict(list)
    for identification in identifications:
        members = [participants[key.no] for key in identification.entrants]
        unlinked = [each for each in members if each.places and not each.link]
        if identification.sure and identification.sure.newcomer:
            newcomers[identification.sure.newcomer] += members
        elif unlinked:
            lead = PersonLead(unlinked, bool(identification.sure), _registered_in(identification))
            if identification.only_fit and not identification.problem:
                lead.only_fit = identification.only_fit.player
            yield lead
    for members in newcomers.values():
        unlinked = [each for each in members if each.places and not each.link]
        # A newcomer who has been entered in another section stays that newcomer.
        entered = [each for each in members if each.link]
        if unlinked:
            yield PersonLead(unlinked + entered[:1], is_sure=True, is_newcomer=True)


def _drop_contested_fits(leads: list[PersonLead]) -> None:
    """Leaves it to the arbiter to say which of two namesakes is the one player who fits both."""
    times_fitting = Counter(lead.only_fit for lead in leads)
    for lead in leads:
        if times_fitting[lead.only_fit] > 1:
            lead.only_fit = None


def _registered_in(identification: Identification) -> list[Suggestion]:
    suggestions = [identification.sure] if identification.sure else identification.candidates
    return [suggestion for suggestion in suggestions if suggestion.player]


def _add_registered_meanwhile(
    actor: Actor, scope: IdentifyingScope, leads: list[PersonLead]
) -> None:
    unseen = {each: registered_meanwhile(each, identities_of(each)) for each in scope.versions}
    found = []
    for lead in leads:
        places = [place for participant in lead.participants for place in participant.places]
        players: dict[Player, None] = {}
        for submission, no in places:
            players |= dict.fromkeys(unseen[submission].get(no, []))
        lead.is_in_doubt = bool(players)
        name = lead.participants[0].identity.entrant.name
        for player in players:
            found.append(FoundPlayer(player, name))
            if all(suggestion.player != player for suggestion in lead.suggestions):
                seen = seen_by(actor, player, name)
                lead.suggestions.append(Suggestion(seen, None, [REGISTERED_MEANWHILE]))
    disclose(actor, found)


def _add_unregistered_namesakes(
    participants: Mapping[int, Participant], leads: list[PersonLead]
) -> None:
    """Offers the other groups' entrants of that name, so that one newcomer need not become two.

    Of two who are both in question, only the later is offered the earlier.
    """
    by_name = defaultdict(list)
    for participant in participants.values():
        if not participant.identity.player and not participant.is_guest:
            by_name[spelling_key(participant.identity.entrant.name)].append(participant)
    asked = [lead for lead in leads if not lead.is_sure]
    in_question = {each.key for lead in asked for each in lead.participants}
    for lead in leads:
        first = lead.participants[0]
        groups = {each.group for each in lead.participants}
        for other in by_name[spelling_key(first.identity.entrant.name)]:
            is_asked_later = other.key in in_question and other.key > first.key
            if other.group not in groups and not is_asked_later:
                lead.same_as.append(other)
