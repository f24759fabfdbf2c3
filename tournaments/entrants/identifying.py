"""Settling who each entrant is. A number or an ID links by itself; a name links only when someone confirms it."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec
from django.db import transaction
from django.db.models import Max

from accounts.actors import Actor
from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import parse_birth
from players import cells
from players.matching.candidates import Match, match_entrants
from players.merged import kept_ids
from players.models import Player
from rating_engine.rulebook import Rulebook
from tournaments.access import is_officer_of, lock_draft, lock_version
from tournaments.entrants.identities import Identity, identify
from tournaments.entrants.links import Link
from tournaments.models import Submission, Tournament, as_json
from tournaments.report import ReportEntrant
from tournaments.submissions.history import log

SAME_PLAYER = text("Another entrant is the same player, and nobody can enter an event twice.")


def automatic_links(
    rulebook: Rulebook, entrants: Sequence[ReportEntrant], settled: Mapping[int, Link]
) -> dict[int, Link]:
    guests = [entrant for entrant in entrants if is_guest(rulebook, entrant)]
    links = {guest.no: Link.as_in_file("guest", guest) for guest in guests if guest.sex}
    with_ids = [
        each
        for each in entrants
        if (each.id or each.fide_id or each.fmjd_id) and each not in guests
    ]
    taken = set(kept_ids(link.player for link in settled.values() if link.player).values())
    for entrant, match in zip(with_ids, match_entrants(with_ids), strict=True):
        if match.player and match.player.pk not in taken:
            links[entrant.no] = Link(kind="player", player=match.player.pk)
    return links


def candidates_for(
    entrants: Sequence[ReportEntrant], identities: Mapping[int, Identity]
) -> dict[int, Match]:
    """By start number, leaving out the players that other entrants have been settled as."""
    holders = {each.player.pk: no for no, each in identities.items() if each.player}
    matches = dict(zip((entrant.no for entrant in entrants), match_entrants(entrants), strict=True))
    for no, match in matches.items():
        if match.player and holders.get(match.player.pk, no) != no:
            match.problem = text(
                "Two entrants lead to the same player, %(id)s.", id=match.player.number
            )
            match.player = None
        free = [
            candidate
            for candidate in match.candidates
            if holders.get(candidate.player.pk, no) == no
        ]
        match.unambiguous = match.unambiguous and free[:1] == match.candidates[:1]
        match.candidates = free
    return matches


def open_questions(identities: Mapping[int, Identity]) -> dict[int, Match]:
    return candidates_for(
        [each.entrant for each in identities.values() if each.kind == "unsettled"], identities
    )


def clear_choice(match: Match) -> Player | None:
    """A number can find its player here too, if he was registered after the file was read."""
    return match.player or (match.candidates[0].player if match.unambiguous else None)


@transaction.atomic
def settle(
    actor: Actor,
    submission: Submission,
    decisions: Mapping[int, Link | None],
    newest_seen: int | None = None,
) -> None:
    """By start number; None opens the question again. All or none are taken.

    `newest_seen` is `newest_record` as it was when the candidates were shown, if that was earlier.
    """
    tournament = _lock_for_settling(actor, submission, decisions)
    taken = {no: link for no, link in decisions.items() if link}
    links = {no: link for no, link in submission.links.items() if no not in decisions} | taken
    if problems := _problems(tournament.rulebook, submission, links, decisions):
        raise Refusal(
            text("These entrants could not be settled, so nothing was changed."), problems
        )
    newest = newest_record() if newest_seen is None else newest_seen
    links |= {no: _as_stored(link, newest) for no, link in taken.items() if link.kind != "player"}
    submission.links_json = as_json(links)
    submission.edits += 1
    submission.save(update_fields=["links_json", "edits"])
    summary = text(
        "Settled %(count)s entrants of version %(version)s.",
        count=len(decisions),
        version=submission.version,
    )
    chosen = {no: link.player or link.kind if link else None for no, link in decisions.items()}
    log(actor, tournament, "settle", summary, entrants=chosen)


def confirm_candidates(actor: Actor, draft: Submission) -> None:
    """Settles each entrant whom only one player fits."""
    choices = {
        no: clear_choice(match)
        for no, match in _open_but_for_guests(draft, identify(draft)).items()
    }
    if decisions := {
        no: Link(kind="player", player=player.pk) for no, player in choices.items() if player
    }:
        settle(actor, draft, decisions)


def enter_newcomers(actor: Actor, draft: Submission, sex: str = "") -> int:
    """Makes a newcomer of each entrant who has no candidate, and says how many. `sex` is for those without one."""
    identities = identify(draft)
    taken = {each.player.number for each in identities.values() if each.player}
    decisions = {
        no: Link.as_in_file("newcomer", identities[no].entrant, sex)
        for no, match in _open_but_for_guests(draft, identities).items()
        if not (match.player or match.candidates or identities[no].entrant.id in taken)
    }
    if decisions:
        settle(actor, draft, decisions)
    return len(decisions)


def _open_but_for_guests(draft: Submission, identities: Mapping[int, Identity]) -> dict[int, Match]:
    """A guest is unsettled only for want of a sex, and must not be taken for a member on that account."""
    rulebook = draft.tournament.rulebook
    return {
        no: match
        for no, match in open_questions(identities).items()
        if not is_guest(rulebook, identities[no].entrant)
    }


def is_guest(rulebook: Rulebook, entrant: ReportEntrant) -> bool:
    return entrant.guest and rulebook.registration


def newest_record() -> int:
    return Player.objects.aggregate(newest=Max("id"))["newest"] or 0


def entrant_at(entrant: ReportEntrant) -> Text:
    return text("No. %(no)s, %(name)s", no=entrant.no, name=entrant.name)


def _as_stored(link: Link, newest: int) -> Link:
    birth, number = (
        link.birth_date and parse_birth(link.birth_date),
        link.number and cells.parse_number(link.number),
    )
    return msgspec.structs.replace(link, birth_date=birth, number=number, newest_seen=newest)


def _lock_for_settling(
    actor: Actor, submission: Submission, decisions: Mapping[int, Link | None]
) -> Tournament:
    """Once it is submitted, an officer can still say who a newcomer is: the register may have grown meanwhile."""
    tournament = lock_version(actor, submission)
    links = submission.links
    awaiting = (
        tournament.state == Tournament.State.SUBMITTED and tournament.current_id == submission.pk
    )
    only_newcomers = all(
        link and no in links and links[no].kind == "newcomer" for no, link in decisions.items()
    )
    if awaiting and only_newcomers and is_officer_of(actor, tournament):
        return tournament
    return lock_draft(actor, submission)


def _problems(
    rulebook: Rulebook,
    submission: Submission,
    links: Mapping[int, Link],
    decisions: Mapping[int, Link | None],
) -> list[Finding]:
    entrants = {entrant.no: entrant for entrant in submission.report.players}
    if strangers := sorted(decisions.keys() - entrants.keys()):
        raise Refusal(text("The report has no entrant %(no)s.", no=strangers[0]))
    kept = kept_ids(link.player for link in links.values() if link.player)
    existing = set(Player.objects.filter(id__among=kept).values_list("id", flat=True))
    people = Counter(kept[link.player] for link in links.values() if link.player)
    numbers = Counter(
        link.number for link in links.values() if link.kind == "newcomer" and link.number
    )

    def problem(entrant: ReportEntrant, link: Link) -> Text | None:
        if link.kind == "player":
            if link.player is None or link.player not in existing:
                return text("The register has no such player.")
            return SAME_PLAYER if people[kept[link.player]] > 1 else None
        if link.kind == "guest" and not rulebook.registration:
            return text(
                "This rating system has no guests: every entrant has to be in the register."
            )
        if link.sex not in Player.Sex.values:
            return text(
                "The sex is missing. Give it on the desk or in the file (on the command line, --new-sex)."
            )
        return SAME_PLAYER if numbers[link.number] > 1 else _unfit_for_register(entrant, link)

    found = ((no, problem(entrants[no], link)) for no, link in decisions.items() if link)
    return [
        Finding("error", "not-settled", message, entrant_at(entrants[no]))
        for no, message in found
        if message
    ]


def _unfit_for_register(entrant: ReportEntrant, link: Link) -> Text | None:
    """Found now, while the arbiter can mend it, and not at approval."""
    try:
        cells.parse_name(entrant.name)
        for parse, typed in ((cells.parse_number, link.number), (parse_birth, link.birth_date)):
            if typed:
                parse(typed)
    except Refusal as refusal:
        return refusal.message
    return None
