"""The report: the one shape that every result file is read into.

It holds what the file says, which may not be true.
"""

from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

import msgspec

from common.findings import Finding

Format = Literal["swiss", "round-robin", "team", "match", "scheveningen"]
Level = Literal["international", "national", "province", "city", "county", "unit"]
Outcome = Literal["white", "draw", "black", "none"]


class OutcomeScore(NamedTuple):
    """What each side scored, in half points: a win is 2 and a draw 1."""

    white: int
    black: int


HALF_POINTS: dict[Outcome, OutcomeScore] = {
    "white": OutcomeScore(white=2, black=0),
    "draw": OutcomeScore(white=1, black=1),
    "black": OutcomeScore(white=0, black=2),
    "none": OutcomeScore(white=0, black=0),
}


class ReportEntrant(msgspec.Struct, kw_only=True, omit_defaults=True):
    """An entrant as the file describes them. `no` is the start number."""

    no: int
    name: str
    id: str | None = None  # The register's number.
    sex: Literal["M", "F"] | None = None
    rank: int | None = None
    # Counted in wins, so a half-point bye is 0.5. Byes show in the total, and are not rated.
    byes: float | None = None
    rating: int | None = None
    games: int | None = None
    title: str | None = None
    fmjd: int | None = None
    guest: bool = False
    birth_date: str | None = None  # `2010` or `2010-03-07`.
    fide_id: str | None = None  # From a TRF, this may be the register's number instead.
    fmjd_id: str | None = None
    club: str | None = None
    region: str | None = None
    consent: Literal["yes", "no"] | None = None
    bye_rounds: str | None = None  # Such as `1U 4H`: see `tournaments.byes`.


class ReportGame(msgspec.Struct, kw_only=True):
    """A game or a forfeit. `white` and `black` are start numbers."""

    round: int | None = None
    white: int
    black: int
    outcome: Outcome
    played: bool = True
    rated: bool = True  # False where the arbiter marks it as not to be rated (rules D13).


class Report(msgspec.Struct, kw_only=True):
    """One event's facts, entrants and games."""

    system: str | None = None
    name: str | None = None
    start: date | None = None
    end: date | None = None
    format: Format | None = None
    level: Level | None = None
    rounds: int | None = None
    minutes: int | None = None
    increment: int | None = None
    stages: int = 1
    place: str | None = None
    authority: str | None = None  # A path such as `广东/深圳`.
    cm: int | None = None
    annex: str | None = None  # A national event's name in the local regulation's annex.
    founding: bool = False
    program: str | None = None
    chief_arbiter: str | None = None
    chief_arbiter_signed: bool = False
    pairing_officer: str | None = None
    pairing_officer_signed: bool = False
    organiser: str | None = None
    organiser_qualified: bool = False
    entry_fees: Decimal | None = None  # The total collected, in yuan.
    players: list[ReportEntrant] = []
    games: list[ReportGame] = []

    @property
    def last_round(self) -> int:
        """The last round that has a game, or 0."""
        return max((game.round or 0 for game in self.games), default=0)

    @property
    def has_signature(self) -> bool:
        return self.chief_arbiter_signed or self.pairing_officer_signed

    def who_played(self) -> set[int]:
        """Returns the start numbers of the entrants with a played game."""
        numbers: set[int] = set()
        for game in self.games:
            if game.played:
                numbers.add(game.white)
                numbers.add(game.black)
        return numbers


class Reading(msgspec.Struct):
    """One event as read from a file. With an error, the report may be partial or empty."""

    report: Report
    findings: list[Finding] = []
    section: str = ""  # The sheet or heading, where a file holds several sections.
    # True if the file has a place for every fact and gives the level. Then a Cm or a founding
    # request that it leaves out is not wanted.
    is_whole: bool = False
