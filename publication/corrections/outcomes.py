"""What a correction changes, in a form that can be stored, shown, and compared with what the officer saw."""

from datetime import date
from hashlib import sha256
from typing import NamedTuple

import msgspec

from players.models import Player
from rating_engine.values import Result
from ratings.replay.history import Replayed
from ratings.storage.tally import Printed


class ListChange(NamedTuple):
    system: str
    date: date
    revision: int
    entries: list[
        tuple[str, Printed | None, Printed | None]
    ]  # A player's number, and his entry before and after.


class Effect(NamedTuple):
    change: int | None  # In hundredths.
    first_rating: int | None


class PendingChange(NamedTuple):
    """A player's figure from an event that is on no list yet."""

    tournament: int
    player: str
    before: Effect | None
    after: Effect | None


class CorrectionOutcome(msgspec.Struct):
    lists: list[ListChange] = []
    pending: list[PendingChange] = []
    unfinished: list[str] = []  # The numbers of those whose results towards a first rating change.
    inputs: str = ""  # A digest of the inputs that were replaced.

    @property
    def token(self) -> str:
        return sha256(msgspec.json.encode(self)).hexdigest()

    @property
    def players(self) -> set[str]:
        listed = {number for change in self.lists for number, _, _ in change.entries}
        return listed | {change.player for change in self.pending} | set(self.unfinished)

    def add(self, system: str, replayed: Replayed) -> None:
        keys = {key for _, key in replayed.pending}.union(
            *(changes for _, changes in replayed.revisions)
        )
        numbers = dict(
            Player.objects.filter(pk__among=keys | replayed.unfinished).values_list("pk", "number")
        )
        for revision, changes in replayed.revisions:
            entries = [
                (numbers[key], Printed.of(old), Printed.of(new))
                for key, (old, new) in changes.items()
            ]
            self.lists.append(
                ListChange(system, revision.rating_list.date, revision.number, sorted(entries))
            )
        self.unfinished = sorted({*self.unfinished, *(numbers[key] for key in replayed.unfinished)})
        self.pending += sorted(
            PendingChange(event, numbers[key], _effect(old), _effect(new))
            for (event, key), (old, new) in replayed.pending.items()
        )


def _effect(result: Result | None) -> Effect | None:
    return Effect(result.change, result.first_rating) if result else None
