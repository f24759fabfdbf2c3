"""Sets what table 2 expected of each game beside its result. Scores are in hundredths."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from rating_engine.formulas import HALF_POINT, capped
from rating_engine.tables import pd, rounded
from rating_engine.values import Game, Result
from rating_engine.values.base import Value

ERROR_PLACES = 4


class PredictedGame(Value, frozen=True):
    """One game, from White's side."""

    difference: int  # White's entry rating less Black's, before any cap.
    expected: int
    scored: int


@dataclass
class Accuracy:
    """The running totals of some predictions."""

    games: int = 0
    squared_errors: int = 0

    def add(self, predictions: Iterable[PredictedGame]) -> None:
        for prediction in predictions:
            self.games += 1
            self.squared_errors += (prediction.scored - prediction.expected) ** 2

    def __add__(self, other: "Accuracy") -> "Accuracy":
        return Accuracy(self.games + other.games, self.squared_errors + other.squared_errors)

    @property
    def mean_squared_error(self) -> Decimal | None:
        """The Brier score, where a win is 1. Lower is better."""
        if not self.games:
            return None
        return Decimal(rounded(self.squared_errors, self.games)).scaleb(-ERROR_PLACES)


def entry_ratings(results: Iterable[Result]) -> dict[int, int]:
    """Returns the ratings with which an event's rated entrants played, by start number."""
    return {result.no: result.rating for result in results if result.rating is not None}


def predict(
    games: Iterable[Game], ratings: Mapping[int, int], cap: int | None = None
) -> Iterator[PredictedGame]:
    """Yields a prediction for each played game between two entrants who are in `ratings`."""
    for game in games:
        if not game.excluded and game.white in ratings and game.black in ratings:
            difference = ratings[game.white] - ratings[game.black]
            yield PredictedGame(difference, pd(capped(difference, cap)), HALF_POINT * game.halves)
