"""The action that erases a player, and its preview."""

from functools import partial
from typing import NamedTuple

from django.db import transaction

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Permission
from common.db.transactions import atomic_with_commit_steps, before_commit
from common.findings import Refusal, Text, text
from families.erasure import files
from families.erasure.compacting import compact_databases
from families.erasure.details import KnownDetails, known_details
from families.erasure.entries import FoundEntries, find_entries
from families.erasure.free_text import TextSweep
from families.erasure.records import clubs_of_nobody_else, erase_records, unshared_club_names
from families.erasure.redacting import SHORTEST_CODE, Redactors, redactors_for
from families.erasure.reports import erase_from_reports, erase_from_titles, refuse_to_reorder_events
from players.edition import raise_edition
from players.facts.cells import refuse_identity_card
from players.models import Club, Player
from players.register import merged_message
from players.storing import lock_register
from ratings.systems import lock_systems
from tournaments.models import Tournament


class ErasurePreview(NamedTuple):
    """What an erasure reaches. It holds no personal detail, so a job may keep it."""

    numbers: list[str]
    reports: int
    originals: int
    doubtful_events: list[int]  # Their entrant of this name may be someone else, and stays.


class ErasurePlan(NamedTuple):
    known: KnownDetails
    found: FoundEntries
    own_clubs: list[Club]
    redactors: Redactors

    def search_for_any_bearer(self) -> files.ByteSearch:
        """For work in progress, which can be begun again if it was only a namesake's."""
        codes = self.known.outside_ids | self.known.contacts
        words = self.known.names | self.redactors.unshared_names
        words |= {code for code in codes if len(code) >= SHORTEST_CODE}
        return files.ByteSearch(words, self.redactors.longer_names)


def preview_erasure(actor: Actor, number: str, _stamp: str = "") -> ErasurePreview:
    """Says what `erase_player` would reach, and takes no lock. The stamp is for a job's reuse."""
    plan = _make_plan(player_to_erase(actor, number))
    return ErasurePreview(
        numbers=[each.number for each in plan.known.records.values()],
        reports=len(plan.found.start_numbers),
        originals=len(plan.found.originals),
        doubtful_events=sorted(plan.found.doubtful),
    )


def erase_player(actor: Actor, number: str, reason: str) -> Text:
    """Removes everything that identifies a player, and says so. Call it outside a transaction.

    For a player who is erased already, it only compacts the databases again.
    """
    check_reason(reason)
    problems: list[Text] = []

    def compact() -> None:
        if not compact_databases():
            problem = text(
                "%(id)s is erased, but the database was too busy, or the disk too full, to clear "
                "its free space. Run erase_player again to finish.",
                id=number,
            )
            problems.append(problem)

    with atomic_with_commit_steps():
        lock_systems()
        player = player_to_erase(actor, number)
        if not player.erased_on:
            _erase(actor, player, reason)
        transaction.on_commit(compact)
    if problems:
        raise Refusal(problems[0])
    return text("The personal details of %(id)s are erased. Every rating stays.", id=number)


def check_reason(reason: str) -> None:
    if not reason.strip():
        raise Refusal(text("Give the reason for the erasure."))
    refuse_identity_card(reason)


def player_to_erase(actor: Actor, number: str) -> Player:
    player = Player.objects.select_related("home").filter(number=number).first()
    actor.require(Permission.REGISTER, path=player.home.path if player else actor.authority_path)
    if player is None:
        raise Refusal(text("Nobody in the register has the number %(id)s.", id=number))
    if player.merged_into_id:
        raise Refusal(merged_message(player))
    return player


def _make_plan(player: Player) -> ErasurePlan:
    known = known_details(player)
    found = find_entries(known)
    own_clubs = clubs_of_nobody_else(known)
    redactors = redactors_for(known, found.other_names, unshared_club_names(known, own_clubs))
    refuse_to_reorder_events(found, redactors.titles)
    return ErasurePlan(known, found, own_clubs, redactors)


def _erase(actor: Actor, player: Player, reason: str) -> None:
    # Every tournament, since any draft may be about to take the player in.
    list(Tournament.objects.select_for_update().order_by("pk").values_list("pk"))
    lock_register()
    plan = _make_plan(player)
    known, found, own_clubs, redactors = plan
    any_bearer = plan.search_for_any_bearer()

    erase_from_reports(known, found, redactors.titles)
    erase_from_titles(known, found, redactors.titles)
    files.clear_staged_archives(any_bearer, redactors.nearby)
    erase_records(known, own_clubs)
    TextSweep(known, found, redactors, club_ids=[club.pk for club in own_clubs]).run()
    record(
        actor,
        "erase-player",
        text("Erased the personal details of %(id)s", id=player.number),
        subject=f"player:{player.number}",
        authority_path=player.home.path,
        reason=redactors.nearby.redact(reason.strip()),
        players=sorted(known.numbers),
    )
    raise_edition()

    # Before the commit, while a second attempt could still tell which files to remove.
    only_player = files.ByteSearch(redactors.unshared_names, redactors.longer_names)
    clear_working_files = partial(files.clear_working_files, any_bearer, redactors.nearby)
    before_commit(partial(files.remove_originals, found.originals))
    before_commit(clear_working_files)
    # After it, for what was made meanwhile, and because reading every upload is slow.
    transaction.on_commit(partial(files.remove_other_uploads, only_player))
    transaction.on_commit(clear_working_files)
