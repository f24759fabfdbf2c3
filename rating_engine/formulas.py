"""The formulas that several regulations share. Each rulebook passes in its own figures."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from rating_engine.tables import dp, pd, percentage, rounded
from rating_engine.values import CountedGame, Factor, GameExpectancy, RatingChange, Result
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
    games: Sequence[CountedGame], score: Score, new_games_left: int, k_new: int, k: int, k_by: str
) -> list[Factor]:
    """Sets K game by game: `k_new` while the player has new games left, and then `k` (G10).

    Where `k_by` is `event`, one new game left gives `k_new` to the whole event.
    """
    if new_games_left <= 0:
        return [Factor(k, score.games, score.halves, "after-30")]
    if new_games_left >= score.games:
        return [Factor(k_new, score.games, score.halves, "first-30")]
    if k_by == "event":
        return [Factor(k_new, score.games, score.halves, "new-at-start")]
    early_halves = sum(game.halves for game in games[:new_games_left])
    return [
        Factor(k_new, new_games_left, early_halves, "first-30"),
        Factor(k, score.games - new_games_left, score.halves - early_halves, "after-30"),
    ]


def capped(difference: int, cap: int | None) -> int:
    """Returns the difference at which table 2 is read."""
    return difference if cap is None else max(-cap, min(difference, cap))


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
        difference = capped(difference, cap)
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


def change_by_game(
    own: int,
    games: Sequence[CountedGame],
    factors: list[Factor],
    points_for_win: int = 1,
    cap: int | None = None,
    method: str = "swiss",
) -> RatingChange:
    """Works out ΔR = Σ Kᵢ × (wᵢ − eᵢ), reading table 2 for each opponent (`expectation=game`)."""
    differences = [capped(own - game.rating, cap) for game in games]
    by_game = tuple(GameExpectancy(difference, pd(difference)) for difference in differences)
    expected = 0
    change = 0
    for factor, its_games in zip(factors, split_by_factor(by_game, factors), strict=True):
        its_expected = sum(game.expectancy for game in its_games)
        expected += its_expected
        change += factor.k * (HALF_POINT * factor.halves - its_expected)
    score = add_up(games)
    return RatingChange(
        method=method,
        own=own,
        average=score.average,
        difference=None,
        expectancy=None,
        expected=points_for_win * expected,
        halves=score.halves,
        factors=factors,
        change=points_for_win * change,
        by_game=by_game,
    )


def split_by_factor(
    by_game: Sequence[GameExpectancy], factors: Sequence[Factor]
) -> list[list[GameExpectancy]]:
    """Returns the games that each K applies to."""
    remaining = iter(by_game)
    return [list(islice(remaining, factor.games)) for factor in factors]


def with_rounding(results: list[Result], rounding: str) -> list[Result]:
    """Rounds each of an event's changes, unless that is left to the list (G5)."""
    if rounding == "list":
        return results
    return [_with_whole_change(result) for result in results]


def _with_whole_change(result: Result) -> Result:
    steps = result.rating_change
    if steps is None:
        return result
    whole = 100 * rounded(steps.change, 100)
    return result.replace(rating_change=steps.replace(change=whole, unrounded=steps.change))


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
