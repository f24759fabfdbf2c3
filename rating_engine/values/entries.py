"""A player on a list, and between two lists."""

from collections.abc import Mapping
from datetime import date

import msgspec

from rating_engine.values.base import Value

ACTIVE = "active"
INACTIVE = "inactive"
REMOVED = "removed"  # By this list.
UNRATED = "unrated"  # Not on the list, but with something to remember.


class Performance(Value, frozen=True):
    """One event's result towards a first rating (D7)."""

    event: int | None  # None if it came with the opening list.
    end: date
    games: int
    halves: int
    average: int
    rating: int


class EarnedRating(Value, frozen=True):
    """A first rating, with the last day of the event that gave it (L1)."""

    rating: int
    end: date
    until: date | None = None  # The date of the list on which an adjustment removed the player.


class Memory(Value, frozen=True):
    """What the regulation remembers of a player, beyond the figures that a list prints."""

    had_low_k: bool = False  # D5
    tested: int | None = None  # The figure that the removing list tested (G8).
    pool: tuple[Performance, ...] = ()  # D9
    first: EarnedRating | None = None
    has_given_date: bool = False  # An inactive opening row came with its last-played date (G15).


NO_MEMORY = Memory()


class Pooled(Value, frozen=True):
    """A first rating worked out from several events' results (D9)."""

    results: tuple[Performance, ...]
    dropped: tuple[Performance, ...]
    games: int
    halves: int
    average: int | None = None  # This and `rating` are None while the games are too few.
    rating: int | None = None
    percentage: int | None = None  # p and dp, if table 1 was read.
    dp: int | None = None


class Adjustment(Value, frozen=True):
    """An officer's decision about one player on one list (V5)."""

    rating: int | None  # It replaces Rn. None removes the player.
    female: bool = False  # For a player of whom the system knows nothing else.


class Working(Value, frozen=True):
    """How a list arrived at an entry: Rn = round(Ro + ΣΔR)."""

    origin: str  # Of Ro: list, pooled (D9), or a `Start`'s. Empty if there is no rating.
    start: int | None  # Ro.
    change: int
    games: int  # Counted in this period.
    rounded: int | None  # Rn, before the list's own tests.
    pooled: Pooled | None = None
    adjustment: Adjustment | None = None  # It takes the place of `rounded`.


class Verdict(Value, frozen=True):
    """What a list's own tests make of a new rating."""

    status: str
    rating: int | None
    rule: str = ""  # The rule that changed the rating or removed it.


class PlayerEntry(Value, frozen=True):
    """A player on one list."""

    status: str
    rating: int | None
    games: int
    last_played: date
    female: bool = False
    previous: int | None = None  # The rating on the list before.
    rule: str = ""  # opening, floor, idle, inactive, reactivated, referred, minimum or adjusted.
    memory: Memory = NO_MEMORY
    working: Working | None = None  # None if the list only carries the player forward.

    @property
    def is_adjusted(self) -> bool:
        return self.working is not None and self.working.adjustment is not None


class Account(msgspec.Struct, gc=False):
    """The running totals of a player who has played in a period. Only `Period` changes them."""

    rating: int | None  # Ro.
    origin: str  # As in `Working`.
    games: int
    last_played: date
    female: bool
    memory: Memory
    change: int = 0
    counted: int = 0  # Games counted in this period.


Entries = Mapping[int, PlayerEntry]  # By player.
Holding = PlayerEntry | Account  # Where a player stands part-way through a period.
Holdings = Mapping[int, Holding]
