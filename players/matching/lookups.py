"""Counts what a user's entrants ask of the register, and what they find, against an allowance."""

from collections.abc import Iterable

from accounts.actors import Actor
from players.matching.candidates import Match
from players.matching.details import PersonDetails
from players.privacy.allowance import count_guesses
from players.privacy.disclosure import FoundPlayer, disclose


def count_entrants(actor: Actor, entrants: Iterable[PersonDetails]) -> None:
    """Counts each entrant as a guess. Another birth or ID with the same name is another guess."""
    count_guesses(actor, map(as_guess, entrants))


def disclose_matches(
    actor: Actor, entrants: Iterable[PersonDetails], matches: Iterable[Match]
) -> None:
    found = []
    for entrant, match in zip(entrants, matches, strict=True):
        found += [FoundPlayer(player, entrant.name) for player in match.players]
    disclose(actor, found)


def as_guess(entrant: PersonDetails) -> str:
    facts = [entrant.name, entrant.birth_date, entrant.id, entrant.fide_id, entrant.fmjd_id]
    return "\t".join(fact or "" for fact in facts)
