"""Finds and edits history's inputs: the approved events, opening lists and adjustments."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet

from accounts.actors import Actor
from common.findings import Refusal, Text, text
from players.models import Player
from publication.corrections.outcomes import CorrectedConsent, ListChange, MovedEvent
from rating_engine.values import Adjustment, Entrant, PlayerEntry
from ratings.approval.approving import save_event
from ratings.models import Approval, EventResult, RatingList
from ratings.replay.history import EditedEvent, Progress, ReplayChanges
from ratings.storage.adjustments import (
    AdjustmentsByList,
    adjustments_by_list,
    stored_adjustments,
    write_adjustments,
)
from ratings.storage.lists import read_entries
from ratings.storage.results import read_results
from ratings.storage.tally import EntryChanges
from tournaments.models import Section
from tournaments.powers import obstacle_in_system, obstacle_to_deciding


class ReplacedInputs(msgspec.Struct):
    """The inputs that a correction replaced. It is stored, in `Correction.before_json`."""

    events: dict[int, str] = {}  # Whole events, as approval stored them.
    entrants: dict[int, list[Entrant]] = {}  # By event.
    openings: dict[str, dict[int, PlayerEntry | None]] = {}  # By system, then by player.
    # By system, then by the list's date, then by player.
    adjustments: dict[str, dict[date, dict[int, Adjustment | None]]] = {}
    values: dict[str, str] = {}  # The parameters that an amendment set, as they were on its day.


class AuditSubject(NamedTuple):
    """What the audit log says of a correction."""

    summary: Text
    key: str
    authority_path: str
    section: Section | None = None
    system: str = ""

    @classmethod
    def of_player(cls, player: Player, summary: Text) -> "AuditSubject":
        return cls(summary, key=f"player:{player.number}", authority_path=player.home.path)

    @classmethod
    def of_section(cls, section: Section, summary: Text) -> "AuditSubject":
        return cls(
            summary,
            key=f"tournament:{section.pk}",
            authority_path=section.authority.path,
            section=section,
            system=section.system,
        )


class HistoryEditor:
    """Edits history's inputs for one correction, noting each edit so the replay can find it."""

    def __init__(
        self, actor: Actor, reason: str, progress: Progress | None, *, is_preview: bool
    ) -> None:
        self.actor = actor
        self.reason = reason
        self.progress = progress
        self.is_preview = is_preview
        self.moved: list[MovedEvent] = []
        self.coming: list[ListChange] = []
        # By system. An amendment reaches everyone, so it has a replay of its own.
        self.replayed: dict[str, ReplayChanges] = {}
        self.replaced = ReplacedInputs()
        self.consents: list[CorrectedConsent] = []
        self.overruled: list[str] = []
        self.to_rerank: list[Player] = []  # Those who have gained or lost a suspension.
        # Both by system. The replay is what stores the changes to an opening list.
        self.edited_events: dict[str, list[EditedEvent]] = defaultdict(list)
        self.opening_changes: dict[str, EntryChanges] = defaultdict(dict)

    @property
    def edited_systems(self) -> list[str]:
        return sorted({*self.edited_events, *self.opening_changes, *self.replaced.adjustments})

    def note_event(self, approval: Approval) -> None:
        """Notes an event for the replay. Call it before the approval changes, and again after."""
        self.actor.require_officer(approval.system, self.actor.authority_path)
        self.edited_events[approval.system].append(EditedEvent.of(approval))

    def delete_approval(self, approval: Approval) -> None:
        """Deletes an approval that has been noted, and keeps its results for the replay."""
        edit = EditedEvent.of(approval, withdrawn_results=read_results(approval.pk))
        self.edited_events[approval.system].append(edit)
        approval.delete()

    def set_entrants(self, approval: Approval, entrants: Iterable[Entrant]) -> None:
        """Puts each entrant in place of the one with the same start number.

        The replaced entrants are recorded in the same order, which undoing a merge relies on.
        """
        old = {entrant.no: entrant for entrant in approval.event.entrants}
        new = {entrant.no: entrant for entrant in entrants}
        updated = old | new
        if updated == old:
            return
        self.replaced.entrants[approval.pk] = [old[no] for no in new]
        self.note_event(approval)
        self.require_correcting(approval)
        save_event(approval, approval.event.replace(entrants=list(updated.values())))
        self.note_event(approval)

    def require_correcting(self, approval: Approval) -> None:
        """Refuses, naming the event, unless the actor may correct it (rules G20)."""
        if not self.actor.covers(approval.section.authority.path):
            message = text(
                "This would change event %(id)s, %(event)s, which is outside your authority. "
                "Ask an officer above you.",
                id=approval.pk,
                event=approval.name,
            )
            raise Refusal(message)
        obstacle = obstacle_to_deciding(self.actor, approval.system, approval.section.level)
        if obstacle:
            message = text(
                "This would change event %(id)s, %(event)s. %(obstacle)s",
                id=approval.pk,
                event=approval.name,
                obstacle=obstacle,
            )
            raise Refusal(message)

    def set_opening_entry(
        self, opening: RatingList, player: int, entry: PlayerEntry | None
    ) -> None:
        """Sets a player's entry on an opening list. None takes the player off it."""
        old_entry = read_entry(opening, player)
        if old_entry == entry:
            return
        self.actor.require_officer(opening.system, self.actor.authority_path)
        obstacle = obstacle_in_system(self.actor, opening.system)
        if obstacle:
            message = text("This would change an opening list. %(obstacle)s", obstacle=obstacle)
            raise Refusal(message)
        self.replaced.openings.setdefault(opening.system, {})[player] = old_entry
        self.opening_changes[opening.system][player] = (old_entry, entry)

    def set_adjustments(self, system: str, adjustments: AdjustmentsByList) -> None:
        """Sets players' adjustments. The caller has checked the actor's permission."""
        for day, new in adjustments.items():
            rows = stored_adjustments(system, new).filter(list_date=day)
            old = adjustments_by_list(rows).get(day, {})
            changed = {player: new[player] for player in new if new[player] != old.get(player)}
            if changed:
                replaced = self.replaced.adjustments.setdefault(system, {})
                replaced[day] = {player: old.get(player) for player in sorted(changed)}
                write_adjustments(system, day, changed)


def opening_lists() -> QuerySet[RatingList]:
    return RatingList.objects.filter(is_opening=True).order_by("system")


def read_entry(rating_list: RatingList, player: int) -> PlayerEntry | None:
    return read_entries(rating_list, [player]).get(player)


def approvals_of(player: int) -> QuerySet[Approval]:
    """Returns the approved events that a player was entered in."""
    results = EventResult.objects.filter(player=player)
    return Approval.objects.filter(pk__in=results.values("approval")).order_by("pk")


def entrant_in(approval: Approval, player: int) -> Entrant | None:
    """Returns the entrant who is this player, if the event has one."""
    for entrant in approval.event.entrants:
        if entrant.player == player:
            return entrant
    return None
