"""Articles 5(3) and 2(5): an unrated player's results, and the first rating that they add up to."""

from collections.abc import Sequence
from fractions import Fraction

from rating_engine.cards import Card, Cards, Ratings
from rating_engine.dates import years_before
from rating_engine.formulas import Score, add_up, rating_from_score
from rating_engine.rulebooks.draughts.parameters import DraughtsParameters
from rating_engine.tables import dp, percentage, rounded
from rating_engine.values import FirstRating, Performance, Pooled, RoundRobinField


def in_swiss(parameters: DraughtsParameters, card: Card) -> FirstRating:
    """Works out Ru from the games against rated opponents (D7)."""
    score = add_up(card.counted)
    figure = rating_from_score(score, parameters.first_bonus)
    return FirstRating(
        method="first-swiss",
        rating=figure.rating,
        halves=score.halves,
        percentage=figure.percentage,
        dp=figure.dp,
        average=score.average,
    )


def in_round_robin(
    parameters: DraughtsParameters, players: set[int], cards: Cards, ratings: Ratings
) -> dict[int, FirstRating]:
    """Works out every unrated player's Ru in a complete round robin, by start number (D7)."""
    scores = {no: _scores_in_all_games(cards[no]) for no in players}
    rated = {no for no in players if ratings[no] is not None}
    field = RoundRobinField(
        players=len(players),
        rated=len(rated),
        rating_total=sum(ratings[no] or 0 for no in rated),
        dp_total=sum(dp(percentage(sum(scores[no]), len(scores[no]))) for no in rated),
    )
    # Ra = Rar − dpa × n/(n+1), where n is the number of opponents.
    share = Fraction(field.players - 1, field.players)
    strength = (field.rating_total - field.dp_total * share) / field.rated
    average = rounded(strength.numerator, strength.denominator)

    first_ratings = {}
    for no in players - rated:
        score = Score(games=len(scores[no]), halves=sum(scores[no]), average=average)
        figure = rating_from_score(score, parameters.first_bonus, dp_share=share)
        first_ratings[no] = FirstRating(
            method="first-round-robin",
            rating=figure.rating,
            halves=score.halves,
            percentage=figure.percentage,
            dp=figure.dp,
            average=average,
            field=field,
        )
    return first_ratings


def _scores_in_all_games(card: Card) -> list[int]:
    scores = [game.halves for game in card.counted]
    return scores + [game.halves for game in card.against_unrated()]


def pool(parameters: DraughtsParameters, stored: Sequence[Performance]) -> Pooled:
    """Combines a player's recent results as one Swiss, once they have enough games (D9)."""
    oldest = years_before(max(result.end for result in stored), parameters.first_years)
    recent = tuple(result for result in stored if result.end >= oldest)
    pooled = Pooled(
        results=recent,
        dropped=tuple(result for result in stored if result.end < oldest),
        games=sum(result.games for result in recent),
        halves=sum(result.halves for result in recent),
    )
    if pooled.games < parameters.first_games:
        return pooled
    average = rounded(sum(result.average * result.games for result in recent), pooled.games)
    if len(recent) == 1:
        return pooled.replace(average=average, rating=recent[0].rating)
    figure = rating_from_score(Score(pooled.games, pooled.halves, average), parameters.first_bonus)
    return pooled.replace(
        average=average, rating=figure.rating, percentage=figure.percentage, dp=figure.dp
    )
