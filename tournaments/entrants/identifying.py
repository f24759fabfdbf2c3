"""Deciding who each entrant is.

A number or an ID links an entrant to a player by itself. A name does so only when confirmed.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import msgspec
from django.db import transaction
from django.db.models import Max

from accounts.actors import Actor
from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import parse_birth
from players.facts import cells
from players.matching.candidates import Match, link_entrants
from players.matching.lookups import count_entrants
from players.matching.section_titles import sex_in_title
from players.merged import kept_ids, players_by_id
from players.models import Player
from players.privacy.disclosure import FoundPlayer, disclose
from rating_engine.traits import SystemTraits
from tournaments.access import lock_draft, lock_version
from tournaments.entrants.candidates import candidates_for, full_title
from tournaments.entrants.erased import (
    erased_players,
    refuse_erased_details,
    why_not_erased_player,
)
from tournaments.entrants.identities import Identity, identities_of
from tournaments.entrants.links import Link
from tournaments.models import Section, Submission, as_json
from tournaments.powers import may_decide
from tournaments.report import ReportEntrant
from tournaments.submissions.history import log_action

SAME_PLAYER = text("Another entrant is the same player, and nobody can enter an event twice.")


def automatic_links(
    actor: Actor,
    rulebook: SystemTraits,
    entrants: Sequence[ReportEntrant],
    existing: Mapping[int, Link],
) -> dict[int, Link]:
    """Returns the links that need nobody's confirmation: guests, and matches by number or ID.

    Every entrant who enters a draft passes through here, so this is where they count as guesses.
    """
    count_entrants(actor, entrants)
    refuse_erased_details(entrants)
    links = {}
    found = []
    with_ids = []
    for entrant in entrants:
        if is_guest(rulebook, entrant):
            if entrant.sex:
                links[entrant.no] = Link.as_in_file("guest", entrant)
        elif entrant.id or entrant.fide_id or entrant.fmjd_id:
            with_ids.append(entrant)
    taken = set(kept_ids(link.player for link in existing.values() if link.player).values())
    for entrant, match in zip(with_ids, link_entrants(with_ids), strict=True):
        if match.player and match.player.pk not in taken:
            links[entrant.no] = Link(kind="player", player=match.player.pk)
            found.append(FoundPlayer(match.player, entrant.name))
    disclose(actor, found)
    return links


def match_unidentified(
    submission: Submission, identities: Mapping[int, Identity]
) -> dict[int, Match]:
    """Returns a match for each entrant who is still unidentified, by start number."""
    entrants = [each.entrant for each in identities.values() if each.kind == "unidentified"]
    return candidates_for(submission, entrants, identities)


def only_fitting_player(match: Match) -> Player | None:
    """Returns the one player who fits the entrant, if there is just one."""
    if match.player:  # Found by a number or ID that was registered after the file was read.
        return match.player
    return match.candidates[0].player if match.unambiguous else None


@transaction.atomic
def identify_entrants(
    actor: Actor,
    submission: Submission,
    decisions: Mapping[int, Link | None],
    newest_seen: int | None = None,
) -> None:
    """Stores who the entrants are, taking all of the decisions or none.

    `decisions` is by start number, and None makes an entrant unidentified again. `newest_seen`
    is what `newest_player_id` gave when the candidates were shown, if that was earlier.
    """
    section = _lock_for_identifying(actor, submission, decisions)
    _refuse_unknown_entrants(submission, decisions)
    new_links = {no: link for no, link in decisions.items() if link}
    links = {no: link for no, link in submission.links.items() if no not in decisions}
    links |= new_links
    errors = _check_new_links(submission, new_links, all_links=links)
    if errors:
        message = text("These entrants could not be identified, so nothing was changed.")
        raise Refusal(message, errors)
    _disclose_linked_players(actor, submission, new_links)

    if newest_seen is None:
        newest_seen = newest_player_id()
    for no, link in new_links.items():
        if link.kind != "player":
            links[no] = _normalise_link(link, newest_seen)
        if link.kind != "newcomer" and submission.awaits_approval:
            # With the key, the newcomer's entries in the other sections follow.
            newcomer = submission.links[no]
            links[no] = msgspec.structs.replace(
                links[no], instead_of=newcomer, newcomer_key=newcomer.newcomer_key
            )
    submission.links_json = as_json(links)
    submission.edits += 1
    submission.save(update_fields=["links_json", "edits"])

    summary = text(
        "Identified %(count)s entrants of version %(version)s.",
        count=len(decisions),
        version=submission.version,
    )
    choices = {no: _audit_value(link) for no, link in decisions.items()}
    log_action(actor, section, "settle", summary, entrants=choices)  # The action's stored code.


@transaction.atomic
def restore_newcomer(actor: Actor, submission: Submission, no: int) -> None:
    """Undoes an officer's decision that a newcomer is someone else."""
    lock_version(actor, submission)
    link = submission.links.get(no)
    if not (link and link.instead_of):
        raise Refusal(text("This entrant was not submitted as a newcomer, or is one again."))
    identify_entrants(actor, submission, {no: link.instead_of}, link.instead_of.newest_seen)


def confirm_candidates(actor: Actor, draft: Submission) -> None:
    """Identifies each entrant whom only one player fits."""
    decisions = {}
    for no, match in _match_unidentified_except_guests(draft, identities_of(draft)).items():
        player = only_fitting_player(match)
        if player:
            decisions[no] = Link(kind="player", player=player.pk)
    if decisions:
        identify_entrants(actor, draft, decisions)


def enter_newcomers(actor: Actor, draft: Submission, sex: str = "") -> int:
    """Makes a newcomer of each entrant who has no candidate, and returns how many.

    `sex` is for those whose sex neither the file nor the section's title gives.
    """
    sex = sex_in_title(full_title(draft)) or sex
    identities = identities_of(draft)
    taken_numbers = {each.player.number for each in identities.values() if each.player}
    decisions = {}
    for no, match in _match_unidentified_except_guests(draft, identities).items():
        entrant = identities[no].entrant
        if not (match.player or match.candidates or entrant.id in taken_numbers):
            decisions[no] = Link.as_in_file("newcomer", entrant, sex)
    if decisions:
        identify_entrants(actor, draft, decisions)
    return len(decisions)


def is_guest(rulebook: SystemTraits, entrant: ReportEntrant) -> bool:
    """Returns whether the file marks the entrant as a guest, in a system that has guests."""
    return entrant.guest and rulebook.needs_registration


def newest_player_id() -> int:
    return Player.objects.aggregate(newest=Max("id"))["newest"] or 0


def entrant_label(entrant: ReportEntrant) -> Text:
    return text("No. %(no)s, %(name)s", no=entrant.no, name=entrant.name)


def _match_unidentified_except_guests(
    draft: Submission, identities: Mapping[int, Identity]
) -> dict[int, Match]:
    # An unidentified guest only lacks a sex, and must not be taken for a member because of it.
    rulebook = draft.section.traits
    return {
        no: match
        for no, match in match_unidentified(draft, identities).items()
        if not is_guest(rulebook, identities[no].entrant)
    }


def _disclose_linked_players(
    actor: Actor, submission: Submission, links: Mapping[int, Link]
) -> None:
    """Counts the players, since a form can link anyone, whether or not they were offered."""
    linked_ids = {no: link.player for no, link in links.items() if link.player}
    kept_id_of = kept_ids(linked_ids.values())
    players = players_by_id(kept_id_of.values())
    names = {entrant.no: entrant.name for entrant in submission.report.players}
    found = [FoundPlayer(players[kept_id_of[pk]], names[no]) for no, pk in linked_ids.items()]
    disclose(actor, found)


def _normalise_link(link: Link, newest_seen: int) -> Link:
    return msgspec.structs.replace(
        link,
        birth_date=parse_birth(link.birth_date) if link.birth_date else "",
        number=cells.parse_number(link.number) if link.number else "",
        newest_seen=newest_seen,
    )


def _audit_value(link: Link | None) -> int | str | None:
    if link is None:
        return None
    return link.player or link.kind


def _lock_for_identifying(
    actor: Actor, submission: Submission, decisions: Mapping[int, Link | None]
) -> Section:
    """Locks the section, and refuses unless the actor may make these decisions.

    After submission an officer can still say who a newcomer is, since the register may have grown,
    and can take that back.
    """
    section = lock_version(actor, submission)
    newcomers = {no for no, link in submission.links.items() if link.kind == "newcomer"}
    replaced = {no: link.instead_of for no, link in submission.links.items()}
    only_newcomers = all(
        link and (no in newcomers or link == replaced.get(no)) for no, link in decisions.items()
    )
    if submission.awaits_approval and only_newcomers and may_decide(actor, section):
        return section
    return lock_draft(actor, submission)


def _refuse_unknown_entrants(submission: Submission, numbers: Iterable[int]) -> None:
    unknown = set(numbers) - {entrant.no for entrant in submission.report.players}
    if unknown:
        raise Refusal(text("The report has no entrant %(no)s.", no=min(unknown)))


def _check_new_links(
    submission: Submission, new_links: Mapping[int, Link], all_links: Mapping[int, Link]
) -> list[Finding]:
    entrants = {entrant.no: entrant for entrant in submission.report.players}
    linked_ids = [link.player for link in all_links.values() if link.player]
    kept_id_of = kept_ids(linked_ids)
    existing_ids = set(Player.objects.filter(id__among=kept_id_of).values_list("id", flat=True))
    player_counts = Counter(kept_id_of[player_id] for player_id in linked_ids)
    newcomers = [link for link in all_links.values() if link.kind == "newcomer"]
    number_counts = Counter(link.number.lower() for link in newcomers if link.number)
    key_counts = Counter(link.newcomer_key for link in newcomers if link.newcomer_key)
    erased = erased_players()

    def find_problem(entrant: ReportEntrant, link: Link) -> Text | None:
        if link.kind == "player":
            if link.player is None or link.player not in existing_ids:
                return text("The register has no such player.")
            if player_counts[kept_id_of[link.player]] > 1:
                return SAME_PLAYER
            number = erased.get(link.player)
            return why_not_erased_player(entrant, number) if number else None
        if link.kind == "guest" and not submission.section.traits.needs_registration:
            return text(
                "This rating system has no guests: every entrant has to be in the register."
            )
        if link.sex not in Player.Sex.values:
            return text(
                "The sex is missing. Give it on the desk or in the file "
                "(on the command line, --new-sex)."
            )
        if number_counts[link.number.lower()] > 1 or key_counts[link.newcomer_key] > 1:
            return SAME_PLAYER
        return _why_register_would_refuse(entrant, link)

    errors = []
    for no, link in new_links.items():
        problem = find_problem(entrants[no], link)
        if problem:
            errors.append(Finding("error", "not-settled", problem, entrant_label(entrants[no])))
    return errors


def _why_register_would_refuse(entrant: ReportEntrant, link: Link) -> Text | None:
    # Checked now, while the arbiter can fix it, and not at approval.
    try:
        cells.parse_name(entrant.name)
        if link.number:
            cells.parse_number(link.number)
        if link.birth_date:
            parse_birth(link.birth_date)
    except Refusal as refusal:
        return refusal.message
    return None
