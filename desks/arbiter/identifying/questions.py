"""What the page asks about each person, in three groups.

"clear": the matcher is sure of a player. "new": it is sure that no player fits. "doubtful": the
arbiter has to choose.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from common.findings import Text
from desks.arbiter.identifying.answers import UNREGISTERED_KINDS, EntrantAnswer, sex_in_titles
from desks.arbiter.identifying.leads import PersonLead, leads_for
from desks.arbiter.identifying.player_summaries import PlayerSummary, summarise_players
from desks.arbiter.identifying.scope import IdentifyingScope
from players.matching.by_id import find_holders
from players.matching.candidates import link_by_id
from players.matching.identify import Suggestion
from players.models import Player
from players.privacy.disclosure import seen_by
from players.search.for_identifying import search_for_entrant
from tournaments.entrants.links import Link
from tournaments.entrants.participants import Participant
from tournaments.report import ReportEntrant

QuestionGroup = Literal["doubtful", "clear", "new"]
DOUBTFUL_PER_PAGE = 40
MAX_SEARCH_RESULTS = 8


class PlayerOption(NamedTuple):
    """A player whom the entrant may be."""

    summary: PlayerSummary
    evidence: list[Text]


class EntrantQuestion(NamedTuple):
    participants: list[Participant]  # One answer settles them all.
    problem: Text | None  # Why the number or ID in the file made no link.
    options: list[PlayerOption]
    same_as: list[Participant]
    answer: EntrantAnswer
    only_fit: Player | None
    is_joined_newcomer: bool  # Entries of several groups, taken for one newcomer's.

    @property
    def key(self) -> int:
        return self.participants[0].key

    @property
    def also(self) -> list[str]:
        return [str(participant.key) for participant in self.participants[1:]]

    @property
    def entrant(self) -> ReportEntrant:
        return self.participants[0].identity.entrant


class IdentifiedEntrant(NamedTuple):
    participant: Participant
    person: Player  # As the user may see them.


class EntrantQuestions(NamedTuple):
    groups: dict[QuestionGroup, list[EntrantQuestion]]
    waiting: int  # How many doubtful entrants are left for the next page.
    identified: list[IdentifiedEntrant]


def questions_for_all(
    scope: IdentifyingScope, answers: Mapping[int, EntrantAnswer], is_second_look: bool
) -> EntrantQuestions:
    """Returns a question for each person who is unidentified, in doubt or wrongly answered."""
    leads: dict[QuestionGroup, list[PersonLead]] = {"doubtful": [], "clear": [], "new": []}
    identified = []
    for lead in leads_for(scope):
        answer = answers.get(lead.participants[0].key)
        if not lead.is_open and not (answer and answer.error):
            identified += [_identified(scope, each) for each in lead.participants if each.places]
        elif is_second_look and not answer:
            leads["doubtful"].append(lead)  # Whoever was left open must not come back ticked.
        else:
            leads[_group_for(lead)].append(lead)
    waiting = len(leads["doubtful"][DOUBTFUL_PER_PAGE:])
    del leads["doubtful"][DOUBTFUL_PER_PAGE:]
    return EntrantQuestions(_questions(scope, leads, answers), waiting, identified)


def question_for_one(
    scope: IdentifyingScope, key: int, answer: EntrantAnswer | None, query: str
) -> EntrantQuestions:
    """Returns one person's question, adding the players that a search for `query` finds."""
    participant = scope.participants[key]
    lead = next(lead for lead in leads_for(scope) if participant in lead.participants)
    lead.participants.sort(key=lambda each: each is not participant)
    shown = {suggestion.player for suggestion in lead.suggestions}
    for player in search_for_entrant(scope.opened.actor, query, size=MAX_SEARCH_RESULTS):
        if player not in shown:
            lead.suggestions.append(Suggestion(player, newcomer=None, evidence=[]))
    groups = _questions(scope, {"doubtful": [lead]}, {key: answer} if answer else {})
    return EntrantQuestions(groups, waiting=0, identified=[])


def _group_for(lead: PersonLead) -> QuestionGroup:
    if lead.is_in_doubt or not lead.is_sure or not lead.is_open:
        return "doubtful"
    return "clear" if lead.suggestions else "new"


def _identified(scope: IdentifyingScope, participant: Participant) -> IdentifiedEntrant:
    identity = participant.identity
    if identity.player is None:
        return IdentifiedEntrant(participant, identity.person)
    seen = seen_by(scope.opened.actor, identity.player, identity.entrant.name)
    return IdentifiedEntrant(participant, seen)


def _questions(
    scope: IdentifyingScope,
    leads: Mapping[QuestionGroup, Sequence[PersonLead]],
    answers: Mapping[int, EntrantAnswer],
) -> dict[QuestionGroup, list[EntrantQuestion]]:
    shown = [lead for group in leads.values() for lead in group]
    players = [each.player for lead in shown for each in lead.suggestions if each.player]
    summaries = summarise_players(scope.opened.actor, players, scope.versions[0])
    holders = find_holders([lead.participants[0].identity.entrant for lead in shown])

    def ask(lead: PersonLead, group: QuestionGroup) -> EntrantQuestion:
        first = lead.participants[0]
        return EntrantQuestion(
            participants=lead.participants,
            problem=link_by_id(first.identity.entrant, holders).problem,
            options=[
                PlayerOption(summaries[each.player.pk], each.evidence)
                for each in lead.suggestions
                if each.player
            ],
            same_as=lead.same_as,
            answer=answers.get(first.key) or _initial_answer(lead, _default_choice(lead, group)),
            only_fit=lead.only_fit,
            is_joined_newcomer=len(lead.participants) > 1 and lead.is_newcomer,
        )

    return {group: [ask(lead, group) for lead in leads[group]] for group in leads}


def _default_choice(lead: PersonLead, group: QuestionGroup) -> str:
    first = lead.participants[0]
    if lead.is_in_doubt:
        return ""
    player = lead.suggestions[0].player if group == "clear" else first.identity.player
    if player:
        return str(player.pk)
    if first.identity.kind in UNREGISTERED_KINDS:
        return first.identity.kind
    if group == "new":
        return "guest" if first.is_guest else "newcomer"
    return ""  # A default for a doubtful entrant could credit the wrong child.


def _initial_answer(lead: PersonLead, choice: str) -> EntrantAnswer:
    """Returns the facts as they were entered, or else as the files and titles give them."""
    participant = next((each for each in lead.participants if each.link), lead.participants[0])
    identity = participant.identity
    sex = sex_in_titles(lead.participants)
    if identity.player:
        in_file = Link.as_in_file("newcomer", identity.entrant, sex)
        return EntrantAnswer(choice, sex=in_file.sex, title=in_file.title)
    person = identity.person
    rating_field = participant.submission.section.traits.outside_rating
    fmjd = getattr(person, rating_field) if rating_field else None
    return EntrantAnswer(
        choice=choice,
        sex=person.sex or sex,
        birth=person.birth,
        consent=person.consent,
        fmjd=str(fmjd or ""),
        title=person.title,
    )
