"""Joins two records of one person (rules G18): `keep` stays, and `drop` is merged into it."""

from common.findings import Refusal, text
from players.appearances import renew_birth_bounds
from players.merged import kept_ids
from players.models import Player
from players.register import refuse_erased
from players.storing import lock_register
from publication.corrections.consents import carry_refusal
from publication.corrections.facts import player_to_correct
from publication.corrections.inputs import (
    AuditSubject,
    HistoryEditor,
    approvals_of,
    entrant_in,
    opening_lists,
)
from publication.corrections.moved_adjustments import merge_adjustments
from publication.corrections.requests import Merge, decode_request
from publication.models import Correction
from rating_engine import RULEBOOKS
from rating_engine.cards import who_played
from rating_engine.values import Entrant, Memory, PlayerEntry
from ratings.engine_input import entrant_of
from ratings.models import Approval, ListEntry, ListHome, RatingList
from ratings.past.rows import past_event_of_both
from ratings.storage.homes import entry_home, fix_homes
from ratings.storage.lists import read_entries
from ratings.storage.tally import LISTED_STATUSES
from ratings.systems import lock_systems
from tournaments.models import Section, Submission


def merge_records(editor: HistoryEditor, request: Merge) -> AuditSubject:
    """Gives the kept record the other one's events, opening entries and adjustments."""
    lock_systems()
    lock_register()
    keep = player_to_correct(editor.actor, request.keep)
    drop = player_to_correct(editor.actor, request.drop)
    if keep == drop:
        raise Refusal(text("Give two different numbers."))
    refuse_erased([keep, drop])
    _refuse_if_both_await_approval(keep, drop)
    _refuse_if_both_in_past_event(keep, drop)

    _keep_homes(keep, drop)
    for approval in approvals_of(drop.pk):
        editor.set_entrants(approval, _merged_entrants(approval, keep, drop))
    for opening in opening_lists():
        entries = read_entries(opening, [keep.pk, drop.pk])
        if drop.pk in entries:
            merged = merged_entry(entries.get(keep.pk), entries[drop.pk], keep)
            editor.set_opening_entry(opening, keep.pk, merged)
            editor.set_opening_entry(opening, drop.pk, None)
    merge_adjustments(editor, keep=keep, drop=drop)
    carry_refusal(editor, keep=keep, drop=drop)
    Player.objects.filter(pk=drop.pk).update(merged_into=keep)
    renew_birth_bounds([keep.pk])
    editor.to_rerank.append(keep)
    summary = text("Merged %(drop)s into %(keep)s.", drop=drop.number, keep=keep.number)
    return AuditSubject.of_player(keep, summary)


def merge_of(drop: Player) -> Correction | None:
    """Returns the correction that merged this record away, unless that has been undone."""
    if drop.merged_into is None:
        return None
    request = Merge(keep=drop.merged_into.number, drop=drop.number)
    for correction in Correction.objects.filter(kind=Correction.Kind.MERGE).order_by("-pk"):
        if decode_request(correction.request_json) == request:
            return correction
    return None


def merged_entry(kept: PlayerEntry | None, dropped: PlayerEntry, keep: Player) -> PlayerEntry:
    """Returns the kept record's opening entry after the merge.

    A rated entry wins, the kept record's first. Two unrated ones pool their results.
    """
    if kept and kept.rating is not None:
        return kept
    if kept and dropped.rating is None:
        return kept.replace(
            last_played=max(kept.last_played, dropped.last_played),
            memory=Memory(pool=kept.memory.pool + dropped.memory.pool),
        )
    return dropped.replace(female=keep.sex == Player.Sex.FEMALE)


def _keep_homes(keep: Player, drop: Player) -> None:
    """Leaves in its home each issued entry that the kept record is about to take over (G21)."""
    listed = ListEntry.objects.filter(
        rating_list__in=RatingList.objects.all(), status__in=LISTED_STATUSES
    )
    own_lists = listed.filter(player=keep).values("rating_list")
    taken_over = listed.filter(player=drop).exclude(rating_list__in=own_lists)
    homes = dict(taken_over.values_list("rating_list", entry_home("id")))
    fix_homes(
        ListHome(rating_list_id=list_id, player=keep, home_id=home)
        for list_id, home in homes.items()
    )


def _merged_entrants(approval: Approval, keep: Player, drop: Player) -> list[Entrant]:
    """Returns the entrant that the kept record is to have in an event.

    If both records were entered, the spare entrant follows it, and now belongs to nobody.
    """
    kept = entrant_in(approval, keep.pk)
    dropped = entrant_in(approval, drop.pk)
    assert dropped is not None
    rulebook = RULEBOOKS[approval.system]
    moved = entrant_of(keep, rulebook, approval.start, no=dropped.no, rank=dropped.rank)
    if kept is None:
        return [moved]
    played = who_played(approval.event)
    if dropped.no not in played:
        return [kept, dropped.replace(player=None)]
    if kept.no not in played:
        return [moved, kept.replace(player=None)]
    raise _both_played(approval.pk, approval.name)


def _refuse_if_both_await_approval(keep: Player, drop: Player) -> None:
    awaiting = Section.objects.filter(state=Section.State.SUBMITTED).values("current")
    for submission in Submission.objects.filter(pk__in=awaiting):
        linked = {no: link.player for no, link in submission.links.items() if link.player}
        kept = kept_ids(linked.values())
        played = submission.report.who_played()
        players = {kept[player] for no, player in linked.items() if no in played}
        if keep.pk in players and drop.pk in players:
            raise _both_played(submission.section_id, submission.section.name)


def _refuse_if_both_in_past_event(keep: Player, drop: Player) -> None:
    record = past_event_of_both(keep.pk, drop.pk)
    if record:
        message = text(
            "Both played in past record %(id)s, %(event)s, so they are two people.",
            id=record.pk,
            event=record.name,
        )
        raise Refusal(message)


def _both_played(section_id: int, name: str) -> Refusal:
    message = text(
        "Both played in event %(id)s, %(event)s, so they are two people.",
        id=section_id,
        event=name,
    )
    return Refusal(message)
