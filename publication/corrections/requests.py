"""The corrections that an officer can ask for. Players are given by number, events by id.

Requests are stored as JSON, so their tags and field names must not change.
"""

from datetime import date

import msgspec

from rating_engine.timeline import BEGINNING
from ratings.approval.decisions import Decisions


class Replace(msgspec.Struct, tag="replace", frozen=True):
    """A draft version of an approved event takes the place of the approved one."""

    submission: int
    edits: int  # The draft's count of edits, as the officer saw it.
    decisions: Decisions


class Withdraw(msgspec.Struct, tag="withdraw", frozen=True):
    """Takes an approved event out of history."""

    section: int = msgspec.field(name="tournament")  # The name that offices have stored.


class FixFacts(msgspec.Struct, tag="facts", frozen=True):
    """Changes the facts that approval copied (rules G17). None leaves a fact alone.

    A sex is corrected everywhere: in the register, the opening lists and every event. The other
    facts change with time, so they are corrected only in `tournaments`.
    """

    player: str
    sex: str | None = None
    tournaments: tuple[int, ...] = ()
    title: str | None = None
    outside: int | None = None  # The player's FMJD or national rating; 0 for none.
    registered: bool | None = None


class FixOpening(msgspec.Struct, tag="opening", frozen=True):
    """Sets a player's entry on an opening list. Without a rating, it removes the entry."""

    system: str
    player: str
    rating: int | None
    games: int | None = None
    last_played: date | None = None
    inactive: bool = False


class Merge(msgspec.Struct, tag="merge", frozen=True):
    """Joins two records of one person (rules G18)."""

    keep: str
    drop: str


class Unmerge(msgspec.Struct, tag="unmerge", frozen=True):
    """Undoes a merge."""

    correction: int  # The id of the merge.


class Adjust(msgspec.Struct, tag="adjust", frozen=True):
    """Decides on players' entries on one list, in place of any earlier adjustment (rules V5)."""

    system: str
    list_date: date
    ratings: dict[str, int] = {}  # Each takes the place of the player's Rn.
    removed: list[str] = []
    taken_back: list[str] = []  # These players' entries are calculated again.

    @property
    def numbers(self) -> list[str]:
        return [*self.ratings, *self.removed, *self.taken_back]


class Suspend(msgspec.Struct, tag="suspend", frozen=True):
    """Sets the days of a suspension (rules G22). It is a correction if it changes issued ranks."""

    player: str
    first_day: date
    last_day: date
    lifted_on: date | None = None
    suspension: int | None = None  # The id of the one to change. None makes a new one.


class Annul(msgspec.Struct, tag="annul", frozen=True):
    """Marks a player's games as not to be rated, in the events that start within these days."""

    player: str
    first_day: date
    last_day: date


class Amend(msgspec.Struct, tag="amend", frozen=True):
    """Sets some of a system's parameters (rules V1)."""

    system: str
    start: date | None  # None is from the beginning.
    values: dict[str, str]  # Each as it is typed, by name.

    @property
    def first_day(self) -> date:
        return self.start or BEGINNING

    @property
    def settings(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.values.items())


Request = (
    Replace | Withdraw | FixFacts | FixOpening | Merge | Unmerge | Suspend | Annul | Adjust | Amend
)
decode_request = msgspec.json.Decoder(Request).decode
