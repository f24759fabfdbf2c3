"""What an event does to each entrant, with every figure behind it."""

from rating_engine.values.base import Value
from rating_engine.values.events import RuleFinding


class EntryRating(Value, frozen=True):
    """The rating with which an entrant plays an event."""

    basis: str  # Where it is from: list, base, fmjd, national or first; or unrated.
    rating: int | None


NO_RATING = EntryRating("unrated", None)


class Start(Value, frozen=True):
    """The Ro and game count that an event gives a player who held no rating."""

    origin: str  # base (A1), fmjd (D1), resumed (G8) or first (L2).
    rating: int
    games: int


class CountedGame(Value, frozen=True):
    """A game that counts, from one player's side."""

    round: int
    opponent: int
    halves: int
    rating: int  # What the game is measured against: the opponent's rating, or Cm (L2).


class UncountedGame(Value, frozen=True):
    """A game that does not count, from one player's side."""

    round: int
    opponent: int
    halves: int
    reason: str


class Factor(Value, frozen=True):
    """One K, with the games that it applies to and the score in them."""

    k: int
    games: int
    halves: int
    reason: str


class GameExpectancy(Value, frozen=True):
    """What table 2 gives for one game."""

    difference: int  # D, after any cap.
    expectancy: int  # Pd.


class RatingChange(Value, frozen=True):
    """The steps to a rated player's ΔR."""

    method: str  # swiss, round-robin or whole-field (A2).
    own: int  # The entry rating, or the one that the player has gained since (G9).
    average: int  # Of the opponents; in A2's round robin, of all players.
    difference: int | None  # D, after any cap. This and Pd are None if `by_game` has them.
    expectancy: int | None  # Pd.
    expected: int  # We.
    halves: int  # W.
    factors: list[Factor]
    change: int
    by_game: tuple[GameExpectancy, ...] = ()  # For each counted game, under `expectation=game`.
    unrounded: int | None = None  # What `change` was rounded from, under `rounding=event`.


class RoundRobinField(Value, frozen=True):
    """The steps to a complete round robin's Ra (D7), as totals so that no mean is rounded."""

    players: int
    rated: int
    rating_total: int
    dp_total: int


class FirstRating(Value, frozen=True):
    """The steps to an unrated player's Ru (D7) or Rp (L2)."""

    method: str  # first-swiss, first-round-robin or first-standard.
    rating: int
    halves: int
    percentage: int | None = None  # p and dp, if table 1 was read.
    dp: int | None = None
    average: int | None = None  # Rc or Ra (D7).
    field: RoundRobinField | None = None
    standard: int | None = None  # Cm (L2).


class Result(Value, frozen=True):
    """What one event does to one entrant: a change, a first rating, or neither."""

    no: int
    player: int | None
    female: bool
    kept: bool  # False where nothing is kept: no game played (G4), or D2, or L1.
    basis: str  # This and `rating` are the entrant's `EntryRating`.
    rating: int | None
    counted: list[CountedGame]
    uncounted: list[UncountedGame]
    start: Start | None = None
    rating_change: RatingChange | None = None
    first: FirstRating | None = None
    rule: str = ""  # What overrode the formula, or why there is no figure.

    @property
    def change(self) -> int | None:
        return self.rating_change.change if self.rating_change else None

    @property
    def expected(self) -> int | None:
        return self.rating_change.expected if self.rating_change else None

    @property
    def first_rating(self) -> int | None:
        return self.first.rating if self.first else None

    @property
    def halves(self) -> int:
        """The score in the games that counted."""
        steps = self.rating_change or self.first
        return steps.halves if steps else 0

    @property
    def average(self) -> int | None:
        steps = self.rating_change or self.first
        return steps.average if steps else None


class RatedEvent(Value, frozen=True):
    results: list[Result]  # In the order of the event's entrants.
    findings: list[RuleFinding]
