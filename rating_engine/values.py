"""What the engine takes and returns. A player is an integer key, never 0; `no` is a start number within one event."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

ACTIVE, INACTIVE = "active", "inactive"
REMOVED = "removed"  # By this list.
UNRATED = "unrated"  # Not on the list, but with something to remember.
FORFEIT, NOT_RATED = "forfeit", "not-rated"

# `build(Result, fields)` takes half the time of `Result(*fields)`. It is for what is made once per entrant or game.
build = tuple.__new__


class Entrant(NamedTuple):
    """The facts about an entrant that approval copies (G17)."""

    no: int
    player: int | None  # None for a guest.
    female: bool = False
    rank: int | None = None
    title: str = ""
    outside: int | None = (
        None  # His FMJD or national rating: the one that the rulebook's `outside_rating` names.
    )
    registered: bool = True


class Game(NamedTuple):
    round: int  # 0 in a grid without rounds.
    white: int
    black: int
    halves: int  # White's. A double forfeit is 1.
    excluded: str = ""  # FORFEIT or NOT_RATED.


class Terms(NamedTuple):
    """How an event is played, and what the officer decided about it."""

    format: str = "swiss"
    level: str = ""
    rounds: int = 0
    minutes: int | None = None
    increment: int = 0
    stages: int = 1
    annex: str = ""
    cm: int | None = None
    founding: bool = False
    champion_unprotected: bool = False


class Event(NamedTuple):
    key: int
    start: date
    end: date
    terms: Terms
    entrants: Sequence[Entrant]
    games: Sequence[Game]


class Paperwork(NamedTuple):
    chief_arbiter_signed: bool = False
    pairing_officer_signed: bool = False
    program: str = ""
    accepted_programs: tuple[str, ...] = ()
    organiser_qualified: bool = False
    fee_paid: bool = False
    days_taken: int = 0  # From the event's last day to its first error-free submission.
    authority_level: str = "national"


class RuleFinding(NamedTuple):
    """A finding (G13). The template is translated, and filled in, when it is shown."""

    severity: Literal["error", "breach", "note"]
    code: str
    template: str
    values: Mapping[str, int | str] = {}


Counted = tuple[
    int, int, int, int
]  # Round, opponent's number, halves scored, the rating used for the opponent.
Uncounted = tuple[int, int, int, str]  # The same, with the reason in place of a rating.
Factor = tuple[
    int, int, int, str
]  # K, the games that it applied to, the halves scored in them, and why this K.


class Start(NamedTuple):
    """The Ro and game count that an event gives a player who held no rating."""

    origin: str  # base (A1), fmjd (D1), resumed (G8) or first (L2).
    rating: int
    games: int


class Field(NamedTuple):
    """The steps to a complete round robin's Ra (D7), as totals so that their means stay unrounded."""

    players: int
    rated: int
    rating_total: int
    dp_total: int


class Result(NamedTuple):
    """What one event does to one entrant, with every figure behind it."""

    no: int
    player: int | None
    female: bool
    kept: bool  # False where nothing is kept for him: no game played (G4), or D2, or L1.
    basis: str  # Where `rating` is from: list, base, fmjd, national, first; or unrated.
    rating: int | None
    start: Start | None
    counted: Sequence[Counted] = ()
    uncounted: Sequence[Uncounted] = ()
    halves: int = 0
    method: str = ""  # swiss, round-robin or whole-field (A2); first-swiss, first-round-robin or first-standard.
    average: int | None = (
        None  # Of his opponents; of all players in A2's round robin; Rc or Ra in D7.
    )
    own: int | None = None  # `rating`, or the one that he holds under G9.
    difference: int | None = None  # D as looked up in table 2, after any cap.
    expectancy: int | None = None  # Pd.
    expected: int | None = None  # We.
    factors: Sequence[Factor] = ()
    change: int | None = None
    rule: str = ""  # What overrode the formula, or why there is no figure.
    first_rating: int | None = None
    standard: int | None = None  # Cm (L2).
    percentage: int | None = None  # p, where it was looked up in table 1.
    dp: int | None = None
    field: Field | None = None


class RatedEvent(NamedTuple):
    results: list[Result]
    remarks: list[RuleFinding]


class Performance(NamedTuple):
    """A result towards a first rating (D7)."""

    event: int | None  # None if it came with the opening list.
    end: date
    games: int
    halves: int
    average: int
    rating: int


class Memory(NamedTuple):
    """What the regulation remembers of a player, beyond the figures that a list prints."""

    had_low_k: bool = False  # D5
    tested: int | None = None  # The figure that the list which removed him tested (G8).
    pool: tuple[Performance, ...] = ()  # D9
    first: tuple[int, date] | None = None  # His first rating, and its event's last day (L1).


NO_MEMORY = Memory()


class Pooled(NamedTuple):
    """A first rating worked out from stored results (D9). `rating` is None under the minimum of games."""

    results: tuple[Performance, ...]
    dropped: tuple[Performance, ...]
    games: int
    halves: int
    average: int | None
    rating: int | None
    percentage: int | None = None
    dp: int | None = None


class Working(NamedTuple):
    """How a list arrived at an entry: Rn = round(Ro + ΣΔR)."""

    origin: str  # Of Ro: list, pooled (D9), or a `Start`'s; empty if he has no rating.
    start: int | None
    change: int
    games: int  # Counted in this period.
    rounded: int | None  # Before the list's own tests.
    pooled: Pooled | None = None


class PlayerEntry(NamedTuple):
    """A player on one list. `working` is None if the list only carries him forward."""

    status: str
    rating: int | None
    games: int
    last_played: date
    female: bool = False
    previous: int | None = None  # His rating on the list before.
    rule: str = ""  # opening, floor, idle, inactive, reactivated, referred or minimum.
    memory: Memory = NO_MEMORY
    working: Working | None = None


class Account(NamedTuple):
    """A player part-way through a period in which he has played. `rating` is his Ro."""

    rating: int | None
    games: int
    last_played: date
    female: bool
    memory: Memory
    origin: str
    change: int
    counted: int


Entries = Mapping[int, PlayerEntry]
Holdings = Mapping[int, PlayerEntry | Account]
