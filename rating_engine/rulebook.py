"""What a rulebook is. docs/adding-a-rulebook.md shows how to write one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, Self

from rating_engine.formulas import RatingFromScore, Score
from rating_engine.pairings import check_round_robin
from rating_engine.parameter_kinds import ParameterValue
from rating_engine.parameters import Declaration, Parameters, declarations, parse_settings
from rating_engine.traits import SystemTraits
from rating_engine.values import (
    Entrant,
    Entries,
    EntryRating,
    Event,
    Holding,
    Holdings,
    Memory,
    Paperwork,
    PlayerEntry,
    Pooled,
    RatedEvent,
    Result,
    RuleFinding,
    Scoresheet,
    Start,
    Terms,
    Verdict,
)
from rating_engine.wording import COMMON_CLAUSES, Clause, FigureTable, Rule

FEN = Decimal("0.01")


class Rulebook(SystemTraits, ABC):
    """One rating system, with one set of figures. The office knows a system only through this."""

    clauses: Mapping[str, Clause]  # By the codes in its results and entries.
    rules: Sequence[Rule] = ()  # The text of its rules page.
    # The rulebooks that replace this one, by their first day. See `followed_by`.
    later_versions: Mapping[date, "Rulebook"] = {}

    # Figures that the office reads. A rulebook that has them sets them from its parameters.
    deadline_days: int | None = None
    fee_percent = Decimal(0)
    idle_years = 0  # The years without a game after which a rating lapses, if it ever does.
    new_games = 0  # How many games have a new player's K.
    first_games = 0  # The games that a first rating needs.
    first_bonus = 0  # What each half above 50% adds to a first rating, in hundredths.
    quota_rated = 0  # The rated players that a small event needs, to give first ratings.
    joins_two_games = False  # A pair's two games in a round are rated as one (D11).
    ceilings: Mapping[str, int] = {}  # The highest rating that each level of authority publishes.
    standards: Mapping[str, int] = {}  # Cm, by the event's level.
    annex: Mapping[str, int] = {}  # Cm, by the event's name.

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self.list_months = parameters.list_months

    def amended(self, /, **values: Any) -> Self:
        """Returns this rulebook with some of its parameters changed.

        Raises `ParameterError` for an unknown name, or an impossible or contradictory value.
        """
        return type(self)(self.parameters.amended(values))

    def followed_by(self, versions: Mapping[date, "Rulebook"]) -> Self:
        """Returns this rulebook with later versions of its code, each by its first day."""
        first = type(self)(self.parameters)
        first.later_versions = versions
        return first

    def is_same_as(self, other: "Rulebook") -> bool:
        """Tells whether the two have the same code and the same values."""
        return type(self) is type(other) and self.parameters == other.parameters

    @property
    def declarations(self) -> Mapping[str, Declaration]:
        """Its parameters by name: the figures, and then the readings."""
        return declarations(type(self.parameters))

    def parse_settings(self, settings: Iterable[str]) -> dict[str, ParameterValue]:
        """Reads settings such as `k=20` into values for `amended`, or raises `ParameterError`."""
        return parse_settings(type(self.parameters), settings)

    # The conditions for an event.

    @abstractmethod
    def check_terms(self, terms: Terms, players: int) -> Iterator[RuleFinding]:
        """Checks the conditions that are known before the event."""

    @abstractmethod
    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[RuleFinding]:
        """Checks the conditions on the report."""

    def check_results(
        self, event: Event, sheet: Scoresheet, results: Sequence[Result]
    ) -> Iterator[RuleFinding]:
        """Checks the pairings and places of an event that has been rated."""
        yield from check_round_robin(event, self.has_two_game_rounds)

    def check_standard(self, cm: int, by_own_authority: bool) -> Iterator[RuleFinding]:
        """Checks a Cm that an officer sets, who may be of the event's own authority."""
        yield from ()

    def due_date(self, end: date) -> date | None:
        """Returns the last day for the report of an event that ended on `end` (G14)."""
        if self.deadline_days is None:
            return None
        return end + timedelta(self.deadline_days)

    def fee(self, entry_fees: Decimal) -> Decimal:
        return (entry_fees * self.fee_percent / 100).quantize(FEN, ROUND_HALF_UP)

    # Rating an event.

    def with_ranks(self, event: Event, sheet: Scoresheet) -> Event:
        """Returns the event with any rank that the regulation needs and the report leaves out."""
        return event

    @abstractmethod
    def entry_rating(self, entrant: Entrant, listed: PlayerEntry | None) -> EntryRating:
        """Returns the rating that an entrant plays with, given their entry on the list in force."""

    def seeding(self, entrant: Entrant, listed: PlayerEntry | None) -> int | None:
        """Returns the figure to pair an entrant by."""
        return self.entry_rating(entrant, listed).rating

    def unlisted_rating(self, held: Holding | None, start: date) -> int | None:
        """Returns a first rating that serves in an event from `start`, though no list has it."""
        return None

    def is_outside_rating(self, rating: int) -> bool:
        """Tells whether a rating in a result file must be an outside one, not this system's."""
        return False

    def standard(self, terms: Terms) -> int | None:
        """Returns the event's Cm, if it has one."""
        return None

    @abstractmethod
    def rate(self, event: Event, in_force: Entries, holdings: Holdings) -> RatedEvent:
        """Gives every entrant a result.

        `holdings` is where each player stands when the event's turn comes (G7).
        """

    def remember(self, memory: Memory, result: Result, event: int, end: date) -> Memory:
        """Returns what is remembered of a player after this result."""
        return memory

    # Issuing a list.

    @property
    def safe_idle_years(self) -> int:
        """A list retests an unchanged entry only once it has been idle this long."""
        return self.idle_years

    @abstractmethod
    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """Applies a list's own tests to a new rating."""

    def can_list(self, rating: int, female: bool, day: date) -> bool:
        """Tells whether a rating is within the system's limits, for a player who is not idle."""
        return self.judge(rating, female, last_played=day, list_date=day).rating == rating

    def pool(self, memory: Memory) -> Pooled | None:
        """Combines an unrated player's stored results, if there are any."""
        return None

    def swiss_first_rating(self, score: Score) -> RatingFromScore:
        """Works out a result towards a first rating. Only a rulebook that pools them has one."""
        raise NotImplementedError

    # Words.

    def clause(self, code: str) -> Clause:
        """Returns the source and meaning of a code, with the common words where it has none."""
        common = COMMON_CLAUSES.get(code, Clause(rule=""))
        own = self.clauses.get(code, common)
        return Clause(own.rule, own.article, own.sentence or common.sentence)

    def figure_tables(self) -> list[FigureTable]:
        """Returns the tables for its rules page."""
        return []


def resumed(held: Holding | None) -> Start | None:
    """Returns where a removed player resumes: at the figure that the removing list tested (G8)."""
    if held is None or held.memory.tested is None:
        return None
    return Start("resumed", held.memory.tested, held.games)
