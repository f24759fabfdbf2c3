"""The formulas that several regulations share. Each rulebook passes in its own figures."""

from collections.abc import Sequence
from fractions import Fraction

from rating_engine.tables import dp, pd, percentage, rounded
from rating_engine.values import CountedGame, Factor, RatingChange
from rating_engine.values.base import Value

HALF_POINT = 50  # In hundredths.
WHOLE = Fraction(1)


class Score(Value, frozen=True):
    """N, W and the opponents' average, over a player's counted games."""

    games: int
    halves: int
    average: int


class RatingFromScore(Value, frozen=True):
    rating: int
    percentage: int | None = None  # p and dp, if table 1 was read.
    dp: int | None = None


def add_up(games: Sequence[CountedGame]) -> Score:
    """Adds up at least one game. An opponent counts once a game, and the mean is rounded (G3)."""
    halves = 0
    ratings = 0
    for game in games:
        halves += game.halves
        ratings += game.rating
    return Score(len(games), halves, rounded(ratings, len(games)))


def factors_by_games(
    games: Sequence[CountedGame], score: Score, new_games_left: int, k_new: int, k: int
) -> list[Factor]:
    """Sets K game by game: `k_new` while the player has new games left, and then `k` (G10)."""
    if new_games_left <= 0:
        return [Factor(k, score.games, score.halves, "after-30")]
    if new_games_left >= score.games:
        return [Factor(k_new, score.games, score.halves, "first-30")]
    early_halves = sum(game.halves for game in games[:new_games_left])
    return [
        Factor(k_new, new_games_left, early_halves, "first-30"),
        Factor(k, score.games - new_games_left, score.halves - early_halves, "after-30"),
    ]


def change_by_average(
    own: int,
    score: Score,
    factors: list[Factor],
    points_for_win: int = 1,
    cap: int | None = None,
    method: str = "swiss",
) -> RatingChange:
    """Works out ΔR = Σ K × (W − We), where We = N × Pd(own − the opponents' average)."""
    difference = own - score.average
    if cap is not None and abs(difference) > cap:
        difference = cap if difference > 0 else -cap
    expectancy = pd(difference)
    change = 0
    for factor in factors:
        change += factor.k * (HALF_POINT * factor.halves - factor.games * expectancy)
    return RatingChange(
        method=method,
        own=own,
        average=score.average,
        difference=difference,
        expectancy=expectancy,
        expected=points_for_win * score.games * expectancy,
        halves=score.halves,
        factors=factors,
        change=points_for_win * change,
    )


def rating_from_score(score: Score, bonus: int, dp_share: Fraction = WHOLE) -> RatingFromScore:
    """Works out a first rating (D7, L2).

    From 50% up, each half above it adds `bonus` hundredths to the average. Below 50%, `dp_share` of
    table 1's dp is added.
    """
    if score.halves >= score.games:
        gain = rounded(bonus * (score.halves - score.games), 100)
        return RatingFromScore(score.average + gain)
    percent = percentage(score.halves, score.games)
    step = dp(percent)
    loss = rounded(step * dp_share.numerator, dp_share.denominator)
    return RatingFromScore(score.average + loss, percent, step)
