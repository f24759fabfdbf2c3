"""Article 6: which players and games of an event count."""

from collections.abc import Collection, Iterable, Sequence

from rating_engine.cards import UNRATED_OPPONENT, Cards, Leftovers, Ratings
from rating_engine.values import Entrant, Game, build

ZERO_SCORER = "zero-scorer"


def join_double_games(games: Iterable[Game]) -> list[Game]:
    """D11, 6(2): the two games that a pair plays in one round are one game, won by whoever scored more."""
    joined: list[Game] = []
    places: dict[tuple[int, int, int], int] = {}
    for game in games:
        number, white, black, halves, excluded = game
        if excluded or not number:
            joined.append(game)
            continue
        pair = (number, white, black) if white < black else (number, black, white)
        if (place := places.pop(pair, None)) is None:
            places[pair] = len(joined)
            joined.append(game)
        else:
            first = joined[place]
            total = halves + (first.halves if first.white == white else 2 - first.halves)
            joined[place] = build(Game, (number, white, black, 2 if total > 2 else total // 2, ""))
    return joined


def players_left(cards: Cards, others: Leftovers) -> set[int]:
    """Those with a game that is still in the calculation."""
    return {
        no
        for no, card in cards.items()
        if card or UNRATED_OPPONENT in [line[3] for line in others.get(no, ())]
    }


def find_zero_scorers(unrated: Iterable[int], cards: Cards, others: Leftovers) -> set[int]:
    """D3, 6(3). Taking one out costs those who beat him their points, so it repeats."""
    scored_against = {}
    for no in unrated:
        for line in cards[no]:
            if line[2]:
                break  # Points from a rated player are never taken away.
        else:
            scored_against[no] = {
                line[1] for line in others.get(no, ()) if line[2] and line[3] == UNRATED_OPPONENT
            }
    out: set[int] = set()
    while more := {no for no, opponents in scored_against.items() if opponents <= out} - out:
        out |= more
    return out


def without(zero_scorers: Collection[int], games: Iterable[Game]) -> list[Game]:
    return [
        Game(*game[:4], game.excluded or ZERO_SCORER)
        if game.white in zero_scorers or game.black in zero_scorers
        else game
        for game in games
    ]


def meets_quotas(
    entrants: Sequence[Entrant], left: set[int], ratings: Ratings, round_robin: bool
) -> bool:
    """D4, 6(5) to 6(7)."""
    if len(left) >= 10 and not round_robin:
        return True
    players = [entrant for entrant in entrants if entrant.no in left]
    rated = [player for player in players if ratings[player.no] is not None]
    if not round_robin:
        return len(rated) >= 4
    all_women = all(player.female for player in players)
    with_fmjd = sum(bool(player.outside) and player.female == all_women for player in rated)
    if with_fmjd >= (2 if all_women else 3):
        return True
    return (len(players) >= 10 or len(rated) >= 4) and 3 * len(rated) >= len(players)
