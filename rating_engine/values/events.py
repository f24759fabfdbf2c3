"""An event as the engine takes it.

A `player` is the register's key, and is never 0. A `no` is a start number within one event.
"""

from collections.abc import Mapping
from datetime import date
from typing import Literal

from rating_engine.values.base import Value

WIN = 2  # In halves.

# Why a game is left out whoever played it.
FORFEIT = "forfeit"
NOT_RATED = "not-rated"


class Entrant(Value, frozen=True):
    """The facts about an entrant that approval copies (G17)."""

    no: int
    player: int | None  # None for a guest.
    female: bool = False
    rank: int | None = None
    title: str = ""
    outside: int | None = None  # The FMJD or national rating: see `Rulebook.outside_rating`.
    registered: bool = True


class Game(Value, frozen=True):
    round: int  # 0 in a grid without rounds.
    white: int
    black: int
    halves: int  # White's score. A double forfeit is 1.
    excluded: str = ""  # FORFEIT or NOT_RATED.


class Terms(Value, frozen=True):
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


class Event(Value, frozen=True):
    key: int
    start: date
    end: date
    terms: Terms
    entrants: list[Entrant]
    games: list[Game]


class GamePoints(Value, frozen=True):
    """What a game or a forfeit gave each side in the standings, in halves."""

    round: int
    white: int
    black: int
    white_halves: int
    black_halves: int
    played: bool


class Scoresheet(Value, frozen=True):
    """What a report says of the standings. Approval does not store it."""

    games: list[GamePoints]
    byes: dict[int, int]  # In halves, by start number.
    ranks: dict[int, int]  # By start number, for those whom the report ranks.


class Paperwork(Value, frozen=True):
    """The facts about a report that the regulations set conditions on."""

    chief_arbiter_signed: bool = False
    pairing_officer_signed: bool = False
    program: str = ""
    accepted_programs: tuple[str, ...] = ()
    organiser_qualified: bool = False
    fee_paid: bool = False
    days_taken: int = 0  # From the event's last day to its first error-free submission.
    authority_level: str = "national"
    lacks_rules: bool = False  # The event's own. A result file alone cannot tell.


class RuleFinding(Value, frozen=True):
    """An error, breach or note (G13). The template is translated and filled in when it is shown."""

    severity: Literal["error", "breach", "note"]
    code: str
    template: str
    values: Mapping[str, int | str] = {}
