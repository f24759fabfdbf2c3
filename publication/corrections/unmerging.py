"""Undoes a merge, from the inputs that its correction replaced (rules G18)."""

from collections.abc import Mapping

import msgspec

from accounts.models import AuditEntry
from common.findings import Refusal, text
from players.appearances import renew_birth_bounds
from players.merged import kept_ids
from players.models import Player
from players.storing import lock_register
from publication.corrections.consents import restore_consent
from publication.corrections.facts import player_to_correct
from publication.corrections.inputs import (
    AuditSubject,
    HistoryEditor,
    ReplacedInputs,
    approvals_of,
    entrant_in,
    opening_lists,
    read_entry,
)
from publication.corrections.merges import merge_of, merged_entry
from publication.corrections.moved_adjustments import unmerge_adjustments
from publication.corrections.requests import Merge, Unmerge
from publication.models import Correction
from rating_engine.values import Entrant, PlayerEntry
from ratings.models import Approval, RatingList
from ratings.storage.tally import EntryFigures
from ratings.systems import lock_systems
from tournaments.entrants.links import Link
from tournaments.models import as_json


def undo_merge(editor: HistoryEditor, request: Unmerge) -> AuditSubject:
    """Gives the dropped record its history back. Events approved since the merge do not move."""
    lock_systems()
    lock_register()
    cannot_undo = text("That merge does not stand, so it cannot be undone.")
    merge = Correction.objects.filter(pk=request.correction, kind=Correction.Kind.MERGE).first()
    if merge is None:
        raise Refusal(cannot_undo)
    merge_request = msgspec.json.decode(merge.request_json, type=Merge)
    drop = Player.objects.get(number=merge_request.drop)
    if drop.merged_into is None or merge_of(drop) != merge:
        raise Refusal(cannot_undo)
    keep = player_to_correct(editor.actor, drop.merged_into.number)
    editor.actor.require_officer(path=drop.home.path)

    replaced = msgspec.json.decode(merge.before_json, type=ReplacedInputs)
    for approval in Approval.objects.filter(pk__among=replaced.entrants).order_by("pk"):
        entrants = _entrants_to_restore(approval, replaced.entrants[approval.pk], keep)
        editor.set_entrants(approval, entrants)
    for opening in opening_lists().filter(system__in=replaced.openings):
        if _was_loaded_since(opening, merge):
            continue
        old_entries = replaced.openings[opening.system]
        _restore_opening_entries(editor, opening, old_entries, keep=keep, drop=drop)
    unmerge_adjustments(editor, replaced.adjustments, keep=keep, drop=drop)
    Player.objects.filter(pk=drop.pk).update(merged_into=None)
    renew_birth_bounds([keep.pk, drop.pk])
    editor.to_rerank.append(keep)
    restore_consent(editor, keep)
    for approval in approvals_of(keep.pk).select_related("submission"):
        _relink_report(approval, {keep.pk, drop.pk})
    summary = text("Undid the merge of %(drop)s into %(keep)s.", drop=drop.number, keep=keep.number)
    return AuditSubject.of_player(keep, summary)


def _entrants_to_restore(
    approval: Approval, old_entrants: list[Entrant], keep: Player
) -> list[Entrant]:
    """Returns the entrants as they were before the merge, where they still have a place.

    The event may have been corrected since, with other start numbers and ranks.
    """
    owner, *spares = old_entrants
    restored = []
    current = entrant_in(approval, keep.pk)
    if current and owner.player != keep.pk:
        restored.append(owner.replace(no=current.no, rank=current.rank))

    links = approval.submission.links
    vacant = {
        entrant.no
        for entrant in approval.event.entrants
        if entrant.player is None and links[entrant.no].kind != "guest"
    }
    restored += [spare for spare in spares if spare.no in vacant]
    return restored


def _was_loaded_since(opening: RatingList, merge: Correction) -> bool:
    """Says whether the entries that the merge replaced are from a file that no longer counts."""
    loadings = AuditEntry.objects.filter(action="open-system", system=opening.system)
    return loadings.filter(at__gt=merge.at).exists()


def _restore_opening_entries(
    editor: HistoryEditor,
    opening: RatingList,
    old_entries: Mapping[int, PlayerEntry | None],
    *,
    keep: Player,
    drop: Player,
) -> None:
    """Restores both records' entries. The kept record's stays if it has been corrected since."""
    dropped = old_entries[drop.pk]
    assert dropped is not None
    editor.set_opening_entry(opening, drop.pk, dropped)

    current = read_entry(opening, keep.pk)
    if keep.pk not in old_entries:  # The merge left it alone.
        return
    kept = old_entries[keep.pk]
    if EntryFigures.of(current) == EntryFigures.of(merged_entry(kept, dropped, keep)):
        editor.set_opening_entry(opening, keep.pk, kept)


def _relink_report(approval: Approval, players: set[int]) -> None:
    """Links the report's entrants to whichever of `players` now has their games.

    Otherwise the event's next correction would move the games again.
    """
    submission = approval.submission
    links = submission.links
    entrants = [entrant for entrant in approval.event.entrants if entrant.player in players]
    linked_players = [links[entrant.no].player for entrant in entrants]
    kept = kept_ids([player for player in linked_players if player])

    new_links = {}
    for entrant in entrants:
        linked = links[entrant.no].player
        if linked and kept[linked] != entrant.player:
            new_links[entrant.no] = Link(kind="player", player=entrant.player)
    if new_links:
        submission.links_json = as_json(links | new_links)
        submission.save(update_fields=["links_json"])
