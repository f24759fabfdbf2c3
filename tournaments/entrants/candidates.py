"""A submission as the matcher takes it, and the candidates for its entrants."""

from collections.abc import Mapping, Sequence

import msgspec

from common.findings import text
from players.matching.candidates import Match
from players.matching.one_section import match_section
from players.matching.sections import SectionToMatch
from players.models import Player
from tournaments.entrants.identities import Identity
from tournaments.models import Submission
from tournaments.report import ReportEntrant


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
    matches = match_section(section_to_match(submission, entrants))
    _leave_out_linked(matches, identities)
    return matches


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
