"""Newcomers join the register only on approval, so that a report that is never approved leaves nobody behind."""

from collections.abc import Mapping

import msgspec
from django.db import transaction

from accounts.actors import Actor
from accounts.authorities import AuthorityTree
from accounts.models import Authority
from common.findings import Finding, Refusal, text
from players.cells import parse_outside_id
from players.matching.candidates import Match
from players.models import Player
from players.register import register_players
from players.storing import lock_register
from tournaments.entrants.identifying import candidates_for, entrant_at, newest_record
from tournaments.entrants.identities import Identity, identify
from tournaments.entrants.links import Link
from tournaments.models import Submission, as_json
from tournaments.report import ReportEntrant


def newcomer_matches(identities: Mapping[int, Identity]) -> dict[int, Match]:
    """Who in the register resembles each newcomer, by what is now known of him."""
    return candidates_for(
        [_as_declared(each) for each in identities.values() if each.kind == "newcomer"], identities
    )


def registered_meanwhile(
    submission: Submission, identities: Mapping[int, Identity]
) -> dict[int, list[Player]]:
    """For each newcomer in doubt, those who may be he and who were registered after he was declared new."""
    links = submission.links
    seen = [link.newest_seen for link in links.values() if link.kind == "newcomer"]
    return (
        _doubts(links, newcomer_matches(identities)) if seen and min(seen) < newest_record() else {}
    )


def doubts_as_findings(
    doubts: Mapping[int, list[Player]], identities: Mapping[int, Identity]
) -> list[Finding]:
    return [
        Finding(
            "error",
            "registered-meanwhile",
            text(
                "This newcomer may be %(numbers)s, who has been registered meanwhile. Settle who this is again.",
                numbers=", ".join(player.number for player in players),
            ),
            entrant_at(identities[no].entrant),
        )
        for no, players in doubts.items()
    ]


@transaction.atomic
def register_newcomers(actor: Actor, submission: Submission) -> list[Player]:
    """Called within approval, under the event's lock. Afterwards `identify` finds them as players."""
    tournament, links = submission.tournament, submission.links
    actor.require_officer(tournament.system, tournament.authority.path)
    if all(link.kind != "newcomer" for link in links.values()):
        return []
    lock_register()
    identities = identify(submission)
    matches = newcomer_matches(identities)
    if doubts := _doubts(links, matches):
        raise Refusal(
            text("A newcomer may be in the register already."),
            doubts_as_findings(doubts, identities),
        )
    # His number or ID has been registered meanwhile, as when he is new in two reports.
    known = {
        no: each.player
        for no, each in matches.items()
        if each.player and each.player.pk > links[no].newest_seen
    }
    new = {no: identities[no] for no in matches if no not in known}
    _complete_records(new, matches, submission)
    players = {no: identity.person for no, identity in new.items()}
    register_players(actor, list(players.values()), f"tournament:{tournament.pk}")
    links |= {no: Link(kind="player", player=player.pk) for no, player in (known | players).items()}
    submission.links_json = as_json(links)
    submission.save(update_fields=["links_json"])
    return list(players.values())


def _as_declared(identity: Identity) -> ReportEntrant:
    person = identity.person
    return msgspec.structs.replace(
        identity.entrant, id=person.number, sex=person.sex, birth_date=person.birth
    )


def _doubts(links: Mapping[int, Link], matches: Mapping[int, Match]) -> dict[int, list[Player]]:
    doubts = {
        no: [
            each.player
            for each in match.candidates
            if each.player.pk > links[no].newest_seen and not each.differs
        ]
        for no, match in matches.items()
    }
    return {no: players for no, players in doubts.items() if players}


def _complete_records(
    new: Mapping[int, Identity], matches: Mapping[int, Match], submission: Submission
) -> None:
    """A newcomer never gets a number or an ID that is someone else's."""
    wanted = [identity.person.number for identity in new.values()]
    taken = set(Player.objects.filter(number__among=wanted).values_list("number", flat=True))
    tree = AuthorityTree()
    for no, (_kind, entrant, person) in new.items():
        person.home = _home_in(tree, entrant.region) or submission.tournament.authority
        if person.number in taken:
            person.number = ""
        if not matches[no].player and all(each.likeness != "id" for each in matches[no].candidates):
            person.fide_id, person.fmjd_id = (
                _outside_id(entrant.fide_id),
                _outside_id(entrant.fmjd_id),
            )


def _home_in(tree: AuthorityTree, region: str | None) -> Authority | None:
    try:
        return tree.find(region) if region else None
    except Refusal:  # The name fits several places.
        return None


def _outside_id(given: str | None) -> str:
    """The report can no longer be mended, so an ID that the register would refuse is left out."""
    try:
        return parse_outside_id(given or "") or ""
    except Refusal:
        return ""
