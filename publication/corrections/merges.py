"""Joining two records of one person (rules G18), and parting them again."""

import msgspec

from common.findings import Refusal, text
from players.merged import kept_ids
from players.models import Player
from players.register import edit_player
from players.storing import lock_register
from publication.corrections.facts import player_to_correct
from publication.corrections.inputs import (
    Before,
    Inputs,
    Subject,
    approvals_of,
    entrant_in,
    opening_lists,
)
from publication.corrections.requests import Merge, Unmerge, decode_request
from publication.models import Correction
from rating_engine import RULEBOOKS
from rating_engine.cards import who_played
from rating_engine.values import Entrant, Memory, PlayerEntry
from ratings.engine_input import entrant_of
from ratings.models import Approval, RatingList
from ratings.storage.lists import read_standings
from ratings.storage.tally import Printed
from ratings.systems import lock_systems
from tournaments.entrants.links import Link
from tournaments.models import Submission, Tournament, as_json


def merge(inputs: Inputs, request: Merge) -> Subject:
    lock_systems()
    lock_register()
    keep, drop = (
        player_to_correct(inputs.actor, number) for number in (request.keep, request.drop)
    )
    if keep == drop:
        raise Refusal(text("Give two different numbers."))
    _refuse_if_both_await_approval(keep, drop)
    for approval in approvals_of(drop.pk):
        inputs.set_entrants(approval, _merged_entrants(approval, keep, drop))
    for opening in opening_lists():
        entries = read_standings(opening, [keep.pk, drop.pk])
        if drop.pk in entries:
            inputs.set_opening(
                opening, keep.pk, _merged_entry(entries.get(keep.pk), entries[drop.pk], keep)
            )
            inputs.set_opening(opening, drop.pk, None)
    if (
        drop.consent == Player.Consent.REFUSED
    ):  # A refusal is the person's, whichever record holds it.
        edit_player(inputs.actor, keep.number, inputs.reason, consent=drop.consent)
    Player.objects.filter(pk=drop.pk).update(merged_into=keep)
    summary = text("Merged %(drop)s into %(keep)s.", drop=drop.number, keep=keep.number)
    return Subject(summary, f"player:{keep.number}", keep.home.path)


def _refuse_if_both_await_approval(keep: Player, drop: Player) -> None:
    awaiting = Tournament.objects.filter(state=Tournament.State.SUBMITTED).values("current")
    for submission in Submission.objects.filter(pk__in=awaiting):
        links = submission.links
        kept = kept_ids(link.player for link in links.values() if link.player)
        played = submission.report.who_played()
        if {keep.pk, drop.pk} <= {
            kept[link.player] for no, link in links.items() if link.player and no in played
        }:
            raise _two_people(submission.tournament_id, submission.tournament.name)


def _two_people(event: int, name: str) -> Refusal:
    return Refusal(
        text(
            "Both played in event %(id)s, %(event)s, so they are two people.", id=event, event=name
        )
    )


def _merged_entrants(approval: Approval, keep: Player, drop: Player) -> list[Entrant]:
    """The entry that KEEP is to have; then, if he was entered twice, the spare one, which is left to nobody."""
    kept, dropped = entrant_in(approval, keep.pk), entrant_in(approval, drop.pk)
    assert dropped is not None
    moved = entrant_of(keep, RULEBOOKS[approval.system], approval.start, dropped.no, dropped.rank)
    if kept is None:
        return [moved]
    played = who_played(approval.event)
    if kept.no in played and dropped.no in played:
        raise _two_people(approval.pk, approval.name)
    return (
        [moved, kept._replace(player=None)]
        if dropped.no in played
        else [kept, dropped._replace(player=None)]
    )


def _merged_entry(kept: PlayerEntry | None, dropped: PlayerEntry, keep: Player) -> PlayerEntry:
    if kept and kept.rating is not None:
        return kept
    if kept and dropped.rating is None:
        memory = Memory(pool=kept.memory.pool + dropped.memory.pool)
        return kept._replace(last_played=max(kept.last_played, dropped.last_played), memory=memory)
    return dropped._replace(female=keep.sex == Player.Sex.FEMALE)


def merge_of(drop: Player) -> Correction | None:
    """The correction that merged this record away, while it stands."""
    merges = (
        Correction.objects.filter(kind=Correction.Kind.MERGE).order_by("-pk")
        if drop.merged_into
        else ()
    )
    request = drop.merged_into and Merge(drop.merged_into.number, drop.number)
    return next((each for each in merges if decode_request(each.request_json) == request), None)


def unmerge(inputs: Inputs, request: Unmerge) -> Subject:
    """Events approved since the merge stay with the kept record."""
    lock_systems()
    lock_register()
    correction = Correction.objects.filter(
        pk=request.correction, kind=Correction.Kind.MERGE
    ).first()
    merged = decode_request(correction.request_json) if correction else None
    drop = Player.objects.get(number=merged.drop) if isinstance(merged, Merge) else None
    if not (correction and drop and drop.merged_into and merge_of(drop) == correction):
        raise Refusal(text("That merge does not stand, so it cannot be undone."))
    keep = player_to_correct(inputs.actor, drop.merged_into.number)
    inputs.actor.require_officer(path=drop.home.path)
    before = msgspec.json.decode(correction.before_json, type=Before)
    for approval in Approval.objects.filter(pk__among=before.entrants).order_by("pk"):
        inputs.set_entrants(
            approval, _parted_entrants(approval, before.entrants[approval.pk], keep)
        )
    for opening in opening_lists().filter(system__in=before.openings):
        _part_entries(inputs, opening, before.openings[opening.system], keep, drop)
    Player.objects.filter(pk=drop.pk).update(merged_into=None)
    for approval in approvals_of(keep.pk).select_related("submission"):
        _relink(approval, {keep.pk, drop.pk})
    summary = text("Undid the merge of %(drop)s into %(keep)s.", drop=drop.number, keep=keep.number)
    return Subject(summary, f"player:{keep.number}", keep.home.path)


def _parted_entrants(approval: Approval, former: list[Entrant], keep: Player) -> list[Entrant]:
    """The event may have been corrected since, with other start numbers and ranks."""
    owner, *spare = former
    now, links = entrant_in(approval, keep.pk), approval.submission.links
    given_back = (
        [owner._replace(no=now.no, rank=now.rank)] if now and owner.player != keep.pk else []
    )
    vacant = {
        each.no
        for each in approval.event.entrants
        if each.player is None and links[each.no].kind != "guest"
    }
    return given_back + [each for each in spare if each.no in vacant]


def _relink(approval: Approval, players: set[int]) -> None:
    """Makes the report lead to whoever now has the games, or the event's next correction would move them again."""
    submission, links = approval.submission, approval.submission.links
    seats = {each.no: each.player for each in approval.event.entrants if each.player in players}
    linked = {no: key for no in seats if (key := links[no].player)}
    kept = kept_ids(linked.values())
    if wrong := {
        no: Link(kind="player", player=seats[no])
        for no, key in linked.items()
        if kept[key] != seats[no]
    }:
        submission.links_json = as_json(links | wrong)
        submission.save(update_fields=["links_json"])


def _part_entries(
    inputs: Inputs,
    opening: RatingList,
    former: dict[int, PlayerEntry | None],
    keep: Player,
    drop: Player,
) -> None:
    """The kept record gives back what the merge gave it, unless its entry has been corrected since."""
    dropped = former[drop.pk]
    assert dropped is not None
    inputs.set_opening(opening, drop.pk, dropped)
    now = read_standings(opening, [keep.pk]).get(keep.pk)
    if keep.pk in former and Printed.of(now) == Printed.of(
        _merged_entry(former[keep.pk], dropped, keep)
    ):
        inputs.set_opening(opening, keep.pk, former[keep.pk])
