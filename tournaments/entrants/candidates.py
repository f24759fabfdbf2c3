"""One section's candidates, for the commands, the API and the check at approval.

They are those whom a name suggests, less those whom the other evidence rules out, and with those
whom it adds.
"""

from collections.abc import Mapping, Sequence, Set

import msgspec

from accounts.actors import COMMAND_LINE
from common.findings import text
from players.matching.candidates import Candidate, Match, match_entrants
from players.matching.evidence.clues import CONTRADICTING, Clue, weigh
from players.matching.evidence.comparing import find_clues
from players.matching.evidence.profiles import profiles_of_entries
from players.matching.evidence.records import read_records
from players.matching.identify import Identification, identify
from players.matching.sections import EntrantKey, SectionToMatch
from players.models import Player
from tournaments.entrants.identities import Identity
from tournaments.models import Submission
from tournaments.report import ReportEntrant

# With one of these, a name that fits only one player is still no reason to confirm them.
AGAINST_CONFIRMING = {*CONTRADICTING, Clue.OTHER_SCHOOL}
FACTS_DIFFER = {Clue.OTHER_ID, Clue.OTHER_SEX, Clue.OTHER_BIRTH}


def full_title(submission: Submission) -> str:
    """Returns the event's name with its section's title, which may give a sex and an age limit."""
    name = submission.report.name or ""
    title = submission.section.title
    return name if title in name else f"{name} {title}"


def section_to_match(submission: Submission, entrants: Sequence[ReportEntrant]) -> SectionToMatch:
    report = submission.report
    return SectionToMatch(
        entrants=entrants,
        title=full_title(submission),
        start=report.start,
        end=report.end,
        authority=report.authority or "",
    )


def with_declared_facts(identity: Identity) -> ReportEntrant:
    """Returns a newcomer's entry, with the facts that the arbiter gave."""
    person = identity.person
    return msgspec.structs.replace(
        identity.entrant, id=person.number, sex=person.sex, birth_date=person.birth
    )


def candidates_for(
    submission: Submission, entrants: Sequence[ReportEntrant], identities: Mapping[int, Identity]
) -> dict[int, Match]:
    """Returns matches by start number, without the players that other entrants are linked to.

    Nothing is masked or counted: that is for the caller who shows them.
    """
    if not entrants:
        return {}
    by_name = match_entrants(entrants)
    matches = {entrant.no: match for entrant, match in zip(entrants, by_name, strict=True)}
    _weigh_evidence(section_to_match(submission, entrants), matches)
    _leave_out_linked(matches, identities)
    return matches


def _weigh_evidence(section: SectionToMatch, matches: Mapping[int, Match]) -> None:
    identifications = {
        key.no: identification
        for identification in identify(COMMAND_LINE, [section])
        for key in identification.entrants
    }
    entries = profiles_of_entries([section])
    player_ids = [player.pk for match in matches.values() for player in match.players]
    player_ids += [
        player.pk
        for identification in identifications.values()
        for player in _players_in(identification)
    ]
    records = read_records([], also=player_ids)
    for no, match in matches.items():
        if match.player:
            continue
        suggested = _players_in(identifications[no])
        # A rapid and a blitz may share their days, and a command cannot ask which it is.
        clues = {
            player: find_clues(entries[EntrantKey(0, no)], records[player.pk]) - {Clue.SAME_DAY}
            for player in [*match.players, *suggested]
        }
        _revise_candidates(match, identifications[no], clues)


def _players_in(identification: Identification) -> list[Player]:
    suggestions = [identification.sure] if identification.sure else identification.candidates
    return [suggestion.player for suggestion in suggestions if suggestion.player]


def _revise_candidates(
    match: Match, identification: Identification, clues: Mapping[Player, Set[Clue]]
) -> None:
    if match.unambiguous and clues[match.candidates[0].player] & AGAINST_CONFIRMING:
        match.unambiguous = False
    kept = {each.player: each for each in match.candidates if _stands(each, clues[each.player])}
    if match.candidates and match.candidates[0].player not in kept:
        match.unambiguous = False
    suggested = _players_in(identification)
    for player in suggested:
        differs = bool(clues[player] & FACTS_DIFFER)
        kept.setdefault(player, Candidate(player, likeness="sound", differs=differs))
    match.candidates = list(kept.values())
    if identification.sure and suggested:
        match.candidates.sort(key=lambda candidate: candidate.player not in suggested)
        match.unambiguous = True


def _stands(candidate: Candidate, clues: Set[Clue]) -> bool:
    """Says whether to list the candidate. One who differs from the file may show a slip in it."""
    return candidate.differs or candidate.likeness == "id" or bool(weigh(clues))


def _leave_out_linked(matches: Mapping[int, Match], identities: Mapping[int, Identity]) -> None:
    linked_to = {identity.player.pk: no for no, identity in identities.items() if identity.player}

    def is_free(player: Player, no: int) -> bool:
        return linked_to.get(player.pk, no) == no

    for no, match in matches.items():
        if match.player and not is_free(match.player, no):
            match.problem = text(
                "Two entrants lead to the same player, %(id)s.", id=match.player.number
            )
            match.player = None
        if match.candidates and not is_free(match.candidates[0].player, no):
            match.unambiguous = False
        match.candidates = [each for each in match.candidates if is_free(each.player, no)]
