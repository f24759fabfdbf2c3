"""Entrants who are new to the register.

They join it only on approval, so that a report that is never approved leaves nobody behind.
"""

from collections.abc import Mapping

from django.db import transaction

from accounts.actors import Actor
from accounts.models import Authority, Permission
from accounts.places.authorities import AuthorityTree
from common.findings import Finding, Refusal, text
from players.facts.cells import parse_outside_id
from players.facts.numbers import TakenNumbers
from players.matching.candidates import Match
from players.models import Player
from players.register import register_players
from players.storing import lock_register
from tournaments.entrants.candidates import candidates_for, with_declared_facts
from tournaments.entrants.identifying import entrant_label, newest_player_id
from tournaments.entrants.identities import (
    Identity,
    former_newcomers,
    identities_of,
    links_in_force,
)
from tournaments.entrants.links import Link
from tournaments.models import Submission, as_json


def newcomer_matches(
    submission: Submission, identities: Mapping[int, Identity]
) -> dict[int, Match]:
    """Returns who in the register resembles each newcomer, by start number."""
    newcomers = [identity for identity in identities.values() if identity.kind == "newcomer"]
    return candidates_for(submission, [with_declared_facts(each) for each in newcomers], identities)


def registered_meanwhile(
    submission: Submission, identities: Mapping[int, Identity]
) -> dict[int, list[Player]]:
    """Returns the players who fit a newcomer and were registered after that decision was made.

    The result is by start number, and holds only the newcomers who have such players.
    """
    links = submission.links
    seen = [link.newest_seen for link in links.values() if link.kind == "newcomer"]
    if not seen or min(seen) >= newest_player_id():
        return {}
    return _unseen_candidates(submission, newcomer_matches(submission, identities))


def registered_meanwhile_errors(
    candidates: Mapping[int, list[Player]], identities: Mapping[int, Identity]
) -> list[Finding]:
    """Returns an error for each newcomer in the result of `registered_meanwhile`."""
    errors = []
    for no, players in candidates.items():
        message = text(
            "This newcomer may be %(numbers)s, who has been registered meanwhile. "
            "Identify this entrant again.",
            numbers=", ".join(player.number for player in players),
        )
        where = entrant_label(identities[no].entrant)
        errors.append(Finding("error", "registered-meanwhile", message, where))
    return errors


@transaction.atomic
def register_newcomers(actor: Actor, submission: Submission) -> list[Player]:
    """Adds the newcomers to the register, links them to their records and returns those.

    Approval calls it, holding the section's lock.
    """
    section = submission.section
    actor.require_officer(section.system, section.authority.path)
    if all(link.kind != "newcomer" for link in submission.links.values()):
        return []
    lock_register()
    links = links_in_force(submission)
    identities = identities_of(submission)
    matches = newcomer_matches(submission, identities)
    unseen = _unseen_candidates(submission, matches)
    if unseen:
        errors = registered_meanwhile_errors(unseen, identities)
        raise Refusal(text("A newcomer may be in the register already."), errors)

    newcomers = {}
    for no, match in matches.items():
        if match.player and match.player.pk > links[no].newest_seen:
            # The number or ID has been registered meanwhile, as for someone new in two reports.
            links[no] = Link(kind="player", player=match.player.pk)
        else:
            newcomers[no] = identities[no]
    _complete_records(newcomers, matches, default_home=section.authority)
    players = [identity.person for identity in newcomers.values()]
    register_players(actor, players, f"tournament:{section.pk}", Permission.APPROVAL)
    for no, identity in newcomers.items():
        links[no] = Link(
            kind="player",
            player=identity.person.pk,
            was_newcomer=True,
            newcomer_key=links[no].newcomer_key,
        )
    submission.links_json = as_json(links)
    submission.save(update_fields=["links_json"])
    return players


def _unseen_candidates(
    submission: Submission, matches: Mapping[int, Match]
) -> dict[int, list[Player]]:
    links = submission.links
    # The tournament's newcomers were told apart when its entrants were identified.
    former = former_newcomers(submission.section).values()
    told_apart = {link.player for link in former if link.was_newcomer}
    unseen: dict[int, list[Player]] = {}
    for no, match in matches.items():
        link = links[no]
        for player, _holds_id, differs in match.candidates:
            is_seen = player.pk <= link.newest_seen or (
                link.newcomer_key and player.pk in told_apart
            )
            if not is_seen and not differs:
                unseen.setdefault(no, []).append(player)
    return unseen


def _complete_records(
    newcomers: Mapping[int, Identity], matches: Mapping[int, Match], default_home: Authority
) -> None:
    """Fills in each newcomer's home and IDs. Nobody gets a number or ID that is someone else's."""
    taken = TakenNumbers(identity.person.number for identity in newcomers.values())
    tree = AuthorityTree()
    for no, identity in newcomers.items():
        person = identity.person
        person.home = _home_in(tree, identity.entrant.region) or default_home
        if taken.claim(person.number):
            person.number = ""
        match = matches[no]
        id_is_taken = match.player or any(each.holds_id for each in match.candidates)
        if not id_is_taken:
            person.fide_id = _valid_id_or_blank(identity.entrant.fide_id)
            person.fmjd_id = _valid_id_or_blank(identity.entrant.fmjd_id)


def _home_in(tree: AuthorityTree, region: str | None) -> Authority | None:
    try:
        return tree.find(region) if region else None
    except Refusal:  # The name fits several places.
        return None


def _valid_id_or_blank(given: str | None) -> str:
    # The report can no longer be edited, so an ID that the register would refuse is left out.
    try:
        return parse_outside_id(given or "") or ""
    except Refusal:
        return ""
