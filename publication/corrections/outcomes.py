"""What a correction changes, in a form that can be stored, shown, and compared with its preview.

Players are given by number. These values are stored as JSON, so their fields keep their order.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from hashlib import sha256
from operator import attrgetter
from typing import NamedTuple

import msgspec

from players.models import Player
from rating_engine.values import Result
from rating_engine.values.base import Value
from ratings.replay.history import ReplayChanges, RevisedList
from ratings.storage.tally import EntryChanges, EntryFigures


class CorrectedEntry(Value, frozen=True):
    player: str
    before: EntryFigures | None
    after: EntryFigures | None


class ListChange(NamedTuple):
    """A new revision of a list, and the entries that it changes."""

    system: str
    date: date
    revision: int  # 0 for a list that is not issued yet.
    entries: Sequence[CorrectedEntry]


class PendingFigures(NamedTuple):
    """What a player gets from an event that is on no list yet."""

    change: int | None  # In hundredths.
    first_rating: int | None

    @classmethod
    def of(cls, result: Result | None) -> "PendingFigures | None":
        if result is None:
            return None
        return cls(change=result.change, first_rating=result.first_rating)


class PendingChange(NamedTuple):
    section: int
    player: str
    before: PendingFigures | None
    after: PendingFigures | None


class CorrectedConsent(NamedTuple):
    player: str
    before: str
    after: str


class MovedEvent(NamedTuple):
    """A pending event that another list will count, since the months of the lists change."""

    section: int
    before: date
    after: date


class CorrectionOutcome(msgspec.Struct):
    lists: list[ListChange] = []
    pending: list[PendingChange] = []
    unfinished: list[str] = []  # The players whose results towards a first rating change.
    inputs: str = ""  # A digest of the inputs that were replaced.
    consents: list[CorrectedConsent] = []
    overruled: list[str] = []  # The players whose adjusted rating fails one of the list's tests.
    moved: list[MovedEvent] = []
    coming: list[ListChange] = []  # What adjustments do to a list that is not issued yet.

    @property
    def token(self) -> str:
        """A digest of the whole outcome, by which an officer confirms exactly this one."""
        return sha256(msgspec.json.encode(self)).hexdigest()

    @property
    def players(self) -> set[str]:
        """Everyone who is affected."""
        players = set(self.unfinished)
        players.update(change.player for change in self.pending)
        for change in [*self.lists, *self.coming]:
            players.update(entry.player for entry in change.entries)
        return players

    def add(self, system: str, changes: ReplayChanges) -> None:
        """Adds one system's changes. They are sorted, so that equal outcomes have one token."""
        numbers = _read_player_numbers(changes)
        for revised in changes.lists:
            self.lists.append(_list_change(system, revised, numbers))
        pending = [
            PendingChange(
                section=result.event,
                player=numbers[result.player],
                before=PendingFigures.of(result.before),
                after=PendingFigures.of(result.after),
            )
            for result in changes.pending
        ]
        self.pending += sorted(pending)
        unfinished = {numbers[player] for player in changes.unfinished}
        self.unfinished = sorted(unfinished.union(self.unfinished))


def _read_player_numbers(changes: ReplayChanges) -> dict[int, str]:
    players = set(changes.unfinished)
    players.update(result.player for result in changes.pending)
    for revised in changes.lists:
        players.update(revised.changes)
    return dict(Player.objects.filter(pk__among=players).values_list("pk", "number"))


def corrected_entries(changes: EntryChanges, numbers: Mapping[int, str]) -> list[CorrectedEntry]:
    """Returns what a list shows of some changes, in the order of the players' numbers."""
    entries = [
        CorrectedEntry(
            numbers[player], before=EntryFigures.of(before), after=EntryFigures.of(after)
        )
        for player, (before, after) in changes.items()
    ]
    return sorted(entries, key=attrgetter("player"))


def _list_change(system: str, revised: RevisedList, numbers: Mapping[int, str]) -> ListChange:
    return ListChange(
        system=system,
        date=revised.revision.rating_list.date,
        revision=revised.revision.number,
        entries=corrected_entries(revised.changes, numbers),
    )
