"""Article 6: which players and games of an event count."""

from collections.abc import Collection, Iterable, Sequence

from rating_engine.cards import Card, Cards, Ratings, pair_of
from rating_engine.rulebooks.draughts.parameters import DraughtsParameters
from rating_engine.values import WIN, Entrant, Game

ZERO_SCORER = "zero-scorer"

# White's score in a joined game, from White's total over its two games.
JOINED_SCORE = {0: 0, 1: 0, 2: 1, 3: 2, 4: 2}


def join_double_games(games: Iterable[Game]) -> list[Game]:
    """Makes one game of a pair's two in a round, won by whoever scored more (D11, article 6(2))."""
    joined: list[Game] = []
    waiting: dict[tuple[int, tuple[int, int]], int] = {}  # Where each unjoined game is in `joined`.
    for game in games:
        if game.excluded or not game.round:
            joined.append(game)
            continue
        meeting = (game.round, pair_of(game))
        place = waiting.pop(meeting, None)
        if place is None:
            waiting[meeting] = len(joined)
            joined.append(game)
        else:
            first = joined[place]
            earlier = first.halves if first.white == game.white else WIN - first.halves
            halves = JOINED_SCORE[earlier + game.halves]
            joined[place] = Game(game.round, game.white, game.black, halves)
    return joined


def players_left(cards: Cards) -> set[int]:
    """Returns those who have a game that is still in the calculation."""
    return {no for no, card in cards.items() if card.counted or card.against_unrated()}


def find_zero_scorers(unrated: Iterable[int], cards: Cards) -> set[int]:
    """Returns the unrated players who scored nothing (D3, article 6(3)).

    Taking one out costs their opponents the points from those games, so the search repeats.
    """
    scored_against = {
        no: {game.opponent for game in cards[no].against_unrated() if game.halves}
        for no in unrated
        if not _scored_against_rated(cards[no])
    }
    zero_scorers: set[int] = set()
    while True:
        found = {no for no, opponents in scored_against.items() if opponents <= zero_scorers}
        if found == zero_scorers:
            return zero_scorers
        zero_scorers = found


def _scored_against_rated(card: Card) -> bool:
    return any(game.halves for game in card.counted)


def exclude_zero_scorers(games: Iterable[Game], zero_scorers: Collection[int]) -> list[Game]:
    marked = []
    for game in games:
        if not game.excluded and (game.white in zero_scorers or game.black in zero_scorers):
            game = game.replace(excluded=ZERO_SCORER)
        marked.append(game)
    return marked


def meets_quotas(
    parameters: DraughtsParameters, players: Sequence[Entrant], ratings: Ratings, round_robin: bool
) -> bool:
    """Tells whether enough of the players are rated (D4, articles 6(5) to 6(7))."""
    rated = [player for player in players if ratings[player.no] is not None]
    has_enough = len(players) >= parameters.quota_players or len(rated) >= parameters.quota_rated
    if not round_robin:
        return has_enough
    if has_enough and parameters.quota_one_in * len(rated) >= len(players):
        return True
    with_fmjd = [player for player in rated if player.outside]
    if all(player.female for player in players):
        return len(with_fmjd) >= parameters.quota_fmjd_women
    men = [player for player in with_fmjd if not player.female]
    return len(men) >= parameters.quota_fmjd_men
