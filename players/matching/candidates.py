"""Links an event's entrants to the register, in a fixed number of queries.

Only a number or an outside ID, with a name that agrees, makes a link.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from common.findings import Text, text
from players.matching.by_id import Holders, IdField, find_holders, possible_ids, stated_ids
from players.matching.details import PersonDetails
from players.models import Player

MOST_CANDIDATES = 8


class Candidate(NamedTuple):
    """A player who may be the entrant."""

    player: Player
    holds_id: bool  # The player holds the entrant's number or ID, but that made no link.
    differs: bool  # The file gives another sex, birth or outside ID.


@dataclass(slots=True)
class Match:
    """What the register has for one entrant: a linked player, or candidates."""

    player: Player | None = None  # Set only by a number or an ID.
    by: IdField | None = None
    problem: Text | None = None  # Why the number or ID in the file made no link.
    candidates: list[Candidate] = field(default_factory=list)  # The likeliest first.
    unambiguous: bool = False  # Only the first candidate fits. Someone must still confirm it.

    @property
    def players(self) -> list[Player]:
        """Returns the linked player, or else the candidates."""
        return [self.player] if self.player else [each.player for each in self.candidates]


def link_entrants(entrants: Sequence[PersonDetails]) -> list[Match]:
    """Returns what each entrant's number or ID leads to, in their order."""
    holders = find_holders(entrants)
    matches = [link_by_id(entrant, holders) for entrant in entrants]
    _unlink_shared_players(matches)
    return matches


def link_by_id(entrant: PersonDetails, holders: Holders) -> Match:
    """Returns the player whom the entrant's number or ID leads to, or why there is none."""
    match = Match()
    for claim in possible_ids(entrant):
        held_by = holders.get(claim)
        if not held_by:
            continue
        agreeing = {holder.kept for holder in held_by if holder.answers_to(entrant.name, claim)}
        if len(agreeing) == 1 and not match.problem:
            return Match(player=agreeing.pop(), by=claim.field)
        if agreeing:
            problem = text("More than one record has the ID %(id)s.", id=claim.value)
        elif claim in stated_ids(entrant):
            problem = text(
                "In the register, %(id)s belongs to a player of another name.", id=claim.value
            )
        else:
            continue  # It was a guess, so a stranger who holds those digits means nothing.
        match.problem = match.problem or problem
        match.candidates += [
            Candidate(holder.kept, holds_id=True, differs=holder.kept not in agreeing)
            for holder in held_by
        ]
    if entrant.id and not match.problem:
        match.problem = text("Nobody in the register has the number %(id)s.", id=entrant.id)
    return match


def _unlink_shared_players(matches: list[Match]) -> None:
    """Turns a player to whom several entrants were linked into a candidate for each."""
    link_counts = Counter(match.player for match in matches)
    for match in matches:
        player = match.player
        if player and link_counts[player] > 1:
            match.problem = text("Two entrants lead to the same player, %(id)s.", id=player.number)
            match.candidates = [Candidate(player, holds_id=True, differs=False)]
            match.player = None
            match.by = None
