"""Sorts an event's games onto a card for each entrant, and tells who played whom."""

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import attrgetter

from rating_engine.values import FORFEIT, WIN, CountedGame, Event, Game, Terms, UncountedGame
from rating_engine.values.base import Value

UNRATED_OPPONENT = "unrated-opponent"


class Card(Value, frozen=True):
    """One entrant's games, in the order of play."""

    counted: list[CountedGame]
    uncounted: list[UncountedGame]

    def has_played(self) -> bool:
        """Tells whether any game was played, counted or not (G4)."""
        return bool(self.counted) or any(game.reason != FORFEIT for game in self.uncounted)

    def against_unrated(self) -> list[UncountedGame]:
        """Returns the games that are left out only because the opponent is unrated."""
        return [game for game in self.uncounted if game.reason == UNRATED_OPPONENT]

    def with_none_counted(self, reason: str) -> "Card":
        """Returns the card with its counted games left out too, for this reason."""
        dropped = [
            UncountedGame(game.round, game.opponent, game.halves, reason) for game in self.counted
        ]
        return Card(counted=[], uncounted=self.uncounted + dropped)


Ratings = Mapping[int, int | None]  # By start number.
Cards = dict[int, Card]  # By start number.


def in_order_of_play(games: Iterable[Game]) -> list[Game]:
    """Sorts games by round, or in a grid by the opponent's number; ties keep their order (G10)."""
    ordered = sorted(games, key=attrgetter("round"))
    if ordered and not ordered[0].round:
        ordered.sort(key=_place_in_grid)
    return ordered


def _place_in_grid(game: Game) -> tuple[int, ...]:
    if game.round:
        return (game.round,)
    return (0, *pair_of(game))


def pair_of(game: Game) -> tuple[int, int]:
    """Returns the two start numbers, lower first."""
    if game.white < game.black:
        return game.white, game.black
    return game.black, game.white


def make_cards(games: Iterable[Game], ratings: Ratings) -> Cards:
    """Returns each entrant's card. A game counts if it was played against a rated opponent (G4)."""
    cards = {no: Card([], []) for no in ratings}
    # Both sides are written out, without a call for each, since this is the busiest loop.
    for game in games:
        white = game.white
        black = game.black
        white_rating = ratings[white]
        black_rating = ratings[black]
        white_halves = game.halves
        black_halves = WIN - white_halves

        if game.excluded or black_rating is None:
            reason = game.excluded or UNRATED_OPPONENT
            cards[white].uncounted.append(UncountedGame(game.round, black, white_halves, reason))
        else:
            cards[white].counted.append(CountedGame(game.round, black, white_halves, black_rating))

        if game.excluded or white_rating is None:
            reason = game.excluded or UNRATED_OPPONENT
            cards[black].uncounted.append(UncountedGame(game.round, white, black_halves, reason))
        else:
            cards[black].counted.append(CountedGame(game.round, white, black_halves, white_rating))
    return cards


def who_played(event: Event) -> set[int]:
    """Returns the start numbers of those who played a game (G4)."""
    played = [game for game in event.games if game.excluded != FORFEIT]
    return {game.white for game in played} | {game.black for game in played}


def head_count(event: Event) -> int:
    return len(who_played(event))


def round_robin_cycles(terms: Terms, games: Iterable[Game]) -> int:
    """Returns how often every pair met in a complete round robin (G12), or else 0."""
    if terms.format != "round-robin" or terms.stages > 1:
        return 0
    meetings = Counter([pair_of(game) for game in games if not game.excluded])
    players = len(set().union(*meetings))
    every_pair_met = len(meetings) == players * (players - 1) // 2
    counts = set(meetings.values())
    return counts.pop() if every_pair_met and len(counts) == 1 else 0
