"""What differs between the games of two versions. People are known by keys that hold in both."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from rating_engine.cards import in_order_of_play
from rating_engine.values import Game
from tournaments.report import HALF_POINTS, ReportGame


class KeyedGames(NamedTuple):
    """One version's games, with each start number's key."""

    games: list[ReportGame]
    keys: Mapping[int, str]

    def between_entrants(self) -> list[ReportGame]:
        return [game for game in self.games if game.white in self.keys and game.black in self.keys]


class Pairing(NamedTuple):
    """Two people's keys, in sorted order, and the round in which they met (0 if unknown)."""

    round: int
    first: str
    second: str


class GameScore(NamedTuple):
    """The half points of the first player of a pairing and of the second."""

    first: int
    second: int
    played: bool
    rated: bool
    first_had_white: bool

    def turned(self) -> "GameScore":
        """Returns the same game, as it reads with the second player named first."""
        return self._replace(
            first=self.second, second=self.first, first_had_white=not self.first_had_white
        )


class GameChange(NamedTuple):
    """The games of one pairing. White is named first, as in the newer version that has them."""

    round: int
    first: str
    second: str
    old: list[GameScore]
    new: list[GameScore]


class OwnGame(NamedTuple):
    """A game as one of its players had it."""

    round: int
    opponent: str
    halves: int


def changed_games(old: KeyedGames, new: KeyedGames, names: Mapping[str, str]) -> list[GameChange]:
    """Returns the pairings whose games differ, in the order of their rounds."""
    old_scores = _scores_by_pairing(old)
    new_scores = _scores_by_pairing(new)
    changes = []
    for pairing in sorted(old_scores.keys() | new_scores.keys()):
        change = GameChange(
            round=pairing.round,
            first=names[pairing.first],
            second=names[pairing.second],
            old=old_scores.get(pairing, []),
            new=new_scores.get(pairing, []),
        )
        if sorted(change.old) != sorted(change.new):
            changes.append(_with_white_first(change))
    return changes


def reordered_people(old: KeyedGames, new: KeyedGames) -> list[str]:
    """Returns the keys of those who have the same games in another order, which K follows (G10)."""
    old_games = _games_by_person(old)
    return [
        key
        for key, games in _games_by_person(new).items()
        if games != old_games[key] and sorted(games) == sorted(old_games[key])
    ]


def _with_white_first(change: GameChange) -> GameChange:
    leading_game = (change.new or change.old)[0]
    if leading_game.first_had_white:
        return change
    return change._replace(
        first=change.second,
        second=change.first,
        old=[score.turned() for score in change.old],
        new=[score.turned() for score in change.new],
    )


def _scores_by_pairing(version: KeyedGames) -> dict[Pairing, list[GameScore]]:
    scores = defaultdict(list)
    for game in version.between_entrants():
        white = version.keys[game.white]
        black = version.keys[game.black]
        halves = HALF_POINTS[game.outcome]
        score = GameScore(
            halves.white, halves.black, played=game.played, rated=game.rated, first_had_white=True
        )
        pairing = Pairing(game.round or 0, first=min(white, black), second=max(white, black))
        scores[pairing].append(score if pairing.first == white else score.turned())
    return scores


def _games_by_person(version: KeyedGames) -> dict[str, list[OwnGame]]:
    """Returns each person's rated games, in the order in which the engine takes them."""
    rated_games = [
        Game(game.round or 0, game.white, game.black, HALF_POINTS[game.outcome].white, "")
        for game in version.between_entrants()
        if game.played and game.rated and game.outcome != "none"
    ]
    win = HALF_POINTS["white"].white
    own_games = defaultdict(list)
    for game in in_order_of_play(rated_games):
        white = version.keys[game.white]
        black = version.keys[game.black]
        own_games[white].append(OwnGame(game.round, opponent=black, halves=game.halves))
        own_games[black].append(OwnGame(game.round, opponent=white, halves=win - game.halves))
    return own_games
