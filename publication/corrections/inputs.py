"""Edits to history's inputs, noted as they are made so that the replay knows where to begin."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet

from accounts.actors import Actor
from common.findings import Refusal, Text, text
from rating_engine.values import Entrant, PlayerEntry
from ratings.approval.approving import save_event
from ratings.models import Approval, EventResult, RatingList
from ratings.replay.history import Edit
from ratings.storage.lists import read_standings
from ratings.storage.tally import Changes
from tournaments.models import Tournament


class Before(msgspec.Struct):
    """What a correction replaced."""

    events: dict[int, str] = {}  # Whole events, as approval stored them.
    entrants: dict[int, list[Entrant]] = {}  # By event.
    openings: dict[str, dict[int, PlayerEntry | None]] = {}  # By system, then by player.


class Subject(NamedTuple):
    """What the audit log says of a correction."""

    summary: Text
    key: str
    authority_path: str = ""
    tournament: Tournament | None = None


class Inputs:
    def __init__(self, actor: Actor, reason: str) -> None:
        self.actor, self.reason = actor, reason
        self.before = Before()
        self.edits: dict[str, list[Edit]] = defaultdict(list)
        self.openings: dict[str, Changes] = defaultdict(dict)

    @property
    def systems(self) -> list[str]:
        return sorted(self.edits.keys() | self.openings.keys())

    def note(self, approval: Approval) -> None:
        """Call it before an approval is changed, and again after."""
        self.actor.require_officer(approval.system, self.actor.authority_path)
        self.edits[approval.system].append(Edit.of(approval))

    def set_entrants(self, approval: Approval, entrants: Iterable[Entrant]) -> None:
        """Each takes the place of the entrant with its start number. Those are recorded in the same order."""
        old, new = (
            {entrant.no: entrant for entrant in each}
            for each in (approval.event.entrants, entrants)
        )
        if old | new == old:
            return
        self.before.entrants[approval.pk] = [old[no] for no in new]
        self.note(approval)
        if not self.actor.covers(approval.tournament.authority.path):
            message = text(
                "This would change event %(id)s, %(event)s, which is outside your authority. Ask an officer above you.",
                id=approval.pk,
                event=approval.name,
            )
            raise Refusal(message)
        save_event(approval, approval.event._replace(entrants=list((old | new).values())))
        self.note(approval)

    def set_opening(self, opening: RatingList, player: int, standing: PlayerEntry | None) -> None:
        old = read_standings(opening, [player]).get(player)
        if old != standing:
            self.actor.require_officer(opening.system, self.actor.authority_path)
            self.before.openings.setdefault(opening.system, {})[player] = old
            self.openings[opening.system][player] = old, standing


def opening_lists() -> QuerySet[RatingList]:
    return RatingList.objects.filter(is_opening=True).order_by("system")


def approvals_of(player: int) -> QuerySet[Approval]:
    return Approval.objects.filter(
        pk__in=EventResult.objects.filter(player=player).values("approval")
    ).order_by("pk")


def entrant_in(approval: Approval, player: int) -> Entrant | None:
    return next((entrant for entrant in approval.event.entrants if entrant.player == player), None)
