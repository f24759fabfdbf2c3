"""What the page asks about each entrant, in three groups.

"clear": only one player fits. "new": no player fits. "doubtful": the arbiter has to choose.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from accounts.actors import Actor
from desks.arbiter.identifying.answers import UNREGISTERED_KINDS, EntrantAnswer
from desks.arbiter.identifying.player_summaries import PlayerSummary, summarise_players
from players.disclosure import FoundPlayer, disclose, seen_by
from players.matching.candidates import Candidate, Match
from players.search.for_identifying import search_for_entrant
from tournaments.entrants.identifying import candidates_for, only_fitting_player
from tournaments.entrants.identities import Identity, identities_of, identities_seen_by
from tournaments.entrants.links import Link
from tournaments.entrants.newcomers import registered_meanwhile
from tournaments.models import Submission

QuestionGroup = Literal["doubtful", "clear", "new"]
DOUBTFUL_PER_PAGE = 40
MAX_SEARCH_RESULTS = 8


class PlayerOption(NamedTuple):
    """A player whom the entrant may be."""

    summary: PlayerSummary
    candidate: Candidate


class EntrantQuestion(NamedTuple):
    identity: Identity
    match: Match
    options: list[PlayerOption]
    answer: EntrantAnswer


class EntrantQuestions(NamedTuple):
    groups: dict[QuestionGroup, list[EntrantQuestion]]
    waiting: int  # How many doubtful entrants are left for the next page.
    identified: list[Identity]


def questions_for_all(
    actor: Actor, submission: Submission, answers: Mapping[int, EntrantAnswer], is_second_look: bool
) -> EntrantQuestions:
    """Returns a question for each entrant who is unidentified, in doubt or wrongly answered."""
    identities = identities_of(submission)
    in_doubt = registered_meanwhile(submission, identities)
    faulty = {no for no, answer in answers.items() if answer.error}
    open_entrants = [
        identity.entrant
        for no, identity in identities.items()
        if identity.kind == "unidentified" or no in in_doubt or no in faulty
    ]
    matches = candidates_for(open_entrants, identities)

    group_of: dict[int, QuestionGroup] = {}
    for no, match in matches.items():
        # Whoever was left open the first time must not come back ticked.
        was_left_open = is_second_look and no not in answers
        group_of[no] = "doubtful" if no in in_doubt or was_left_open else _group_for(match)
    doubtful = [no for no, group in group_of.items() if group == "doubtful"]
    waiting = doubtful[DOUBTFUL_PER_PAGE:]
    for no in waiting:
        del group_of[no]

    candidates = {no: _candidates_to_show(matches[no], group) for no, group in group_of.items()}
    options = _options_for(actor, submission, _disclosed(actor, identities, candidates))
    seen = identities_seen_by(actor, identities)
    groups: dict[QuestionGroup, list[EntrantQuestion]] = {"doubtful": [], "clear": [], "new": []}
    for no, group in group_of.items():
        identity = seen[no]
        choice = "" if no in in_doubt else _default_choice(identity, matches[no], group)
        answer = answers.get(no) or _initial_answer(submission, identity, choice)
        groups[group].append(EntrantQuestion(identity, matches[no], options[no], answer))
    identified = [identity for no, identity in seen.items() if no not in matches]
    return EntrantQuestions(groups=groups, waiting=len(waiting), identified=identified)


def question_for_one(
    actor: Actor, submission: Submission, no: int, answer: EntrantAnswer | None, query: str
) -> EntrantQuestions:
    """Returns one entrant's question, adding the players that a search for `query` finds."""
    identities = identities_of(submission)
    identity = identities_seen_by(actor, identities)[no]
    match = candidates_for([identity.entrant], identities)[no]
    candidates = _candidates_to_show(match, "doubtful")
    candidates = _disclosed(actor, identities, {no: candidates})[no]
    candidates += _other_candidates(actor, candidates, identity, query)
    options = _options_for(actor, submission, {no: candidates})
    if answer is None:
        is_in_doubt = no in registered_meanwhile(submission, identities)
        choice = "" if is_in_doubt else _default_choice(identity, match, "doubtful")
        answer = _initial_answer(submission, identity, choice)
    question = EntrantQuestion(identity, match, options[no], answer)
    return EntrantQuestions(groups={"doubtful": [question]}, waiting=0, identified=[])


def _group_for(match: Match) -> QuestionGroup:
    if only_fitting_player(match):
        return "clear"
    if any(not candidate.differs or candidate.likeness == "id" for candidate in match.candidates):
        return "doubtful"
    return "new"


def _candidates_to_show(match: Match, group: QuestionGroup) -> list[Candidate]:
    if match.player:
        return [Candidate(player=match.player, likeness="id", differs=False)]
    return list(match.candidates) if group == "doubtful" else match.candidates[:1]


def _disclosed(
    actor: Actor, identities: Mapping[int, Identity], candidates: Mapping[int, list[Candidate]]
) -> dict[int, list[Candidate]]:
    """Counts the candidates as looked up, and returns them as the actor may see them."""
    found = []
    seen: dict[int, list[Candidate]] = {no: [] for no in candidates}
    for no, shown in candidates.items():
        name = identities[no].entrant.name
        for candidate in shown:
            found.append(FoundPlayer(candidate.player, name))
            seen[no].append(candidate._replace(player=seen_by(actor, candidate.player, name)))
    disclose(actor, found)
    return seen


def _other_candidates(
    actor: Actor, shown: list[Candidate], identity: Identity, query: str
) -> list[Candidate]:
    """Returns the linked player and the search results, apart from those already shown."""
    players = [identity.player] if identity.player else []
    players += search_for_entrant(actor, query, size=MAX_SEARCH_RESULTS)
    shown_players = {candidate.player for candidate in shown}
    return [
        Candidate(player=player, likeness="name", differs=False)
        for player in dict.fromkeys(players)
        if player not in shown_players
    ]


def _options_for(
    actor: Actor, submission: Submission, candidates: Mapping[int, list[Candidate]]
) -> dict[int, list[PlayerOption]]:
    players = [candidate.player for shown in candidates.values() for candidate in shown]
    summaries = summarise_players(actor, players, submission)
    options = {}
    for no, shown in candidates.items():
        options[no] = [PlayerOption(summaries[each.player.pk], each) for each in shown]
    return options


def _default_choice(identity: Identity, match: Match, group: QuestionGroup) -> str:
    player = identity.player
    if player is None and group == "clear":
        player = only_fitting_player(match)
    if player:
        return str(player.pk)
    if identity.kind in UNREGISTERED_KINDS:
        return identity.kind
    if group == "new":
        return "guest" if identity.entrant.guest else "newcomer"
    return ""  # A default for a doubtful entrant could credit the wrong child.


def _initial_answer(submission: Submission, identity: Identity, choice: str) -> EntrantAnswer:
    if identity.player:
        return EntrantAnswer(choice, title=Link.as_in_file("newcomer", identity.entrant).title)
    person = identity.person
    rating_field = submission.section.rulebook.outside_rating
    fmjd = getattr(person, rating_field) if rating_field else None
    return EntrantAnswer(
        choice=choice,
        sex=person.sex,
        birth=person.birth,
        consent=person.consent,
        fmjd=str(fmjd or ""),
        title=person.title,
    )
