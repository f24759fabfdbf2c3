"""Lays each player's games out in columns, for the formats that print a row for each player."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tournaments.report import HALF_POINTS, Report, ReportGame


class ScorecardGame(NamedTuple):
    """A game from one player's side."""

    opponent: int
    colour: str
    score: int  # In half points.
    played: bool
    rated: bool


def not_rated_label(column: int, white: int) -> str:
    """Returns a game's name in the `Not rated` line of the office's exports."""
    return f"{column + 1}/{white}"


class Scorecards:
    """Every player's games, with both sides of a game in the same column."""

    def __init__(self, report: Report) -> None:
        # A two-game round takes two columns. Games without a round come last.
        self.column_rounds: list[int | None] = []
        # By start number, then by column.
        self.games: dict[int, dict[int, ScorecardGame]] = {
            player.no: {} for player in report.players
        }
        self._not_rated: list[str] = []

        by_round: defaultdict[int | None, list[ReportGame]] = defaultdict(list)
        for game in report.games:
            by_round[game.round].append(game)
        last_round = max(filter(None, by_round), default=0)
        for round_ in range(1, last_round + 1):
            self._add_round(round_, by_round[round_])
        if by_round[None]:
            self._add_round(None, by_round[None])

    def total(self, no: int) -> int:
        """Returns a player's score in half points, without byes."""
        return sum(game.score for game in self.games[no].values())

    def add_empty_column(self) -> None:
        """Adds the next round, in which nobody has a game."""
        last_round = self.column_rounds[-1] if self.column_rounds else 0
        self.column_rounds.append(None if last_round is None else last_round + 1)

    def label_lines(self) -> Iterator[str]:
        """Yields what the columns cannot show, so that an export reads back unchanged."""
        one_column_a_round = list(range(1, len(self.column_rounds) + 1))
        if self.column_rounds != one_column_a_round:
            yield "Column rounds : " + " ".join(str(round_ or "x") for round_ in self.column_rounds)
        if self._not_rated:
            yield "Not rated : " + " ".join(self._not_rated)

    def _add_round(self, round_: int | None, games: list[ReportGame]) -> None:
        first_column = len(self.column_rounds)
        self.column_rounds.append(round_)
        for game in games:
            column = first_column
            while column in self.games[game.white] or column in self.games[game.black]:
                column += 1
            if column == len(self.column_rounds):
                self.column_rounds.append(round_)
            self._add_game(game, column)

    def _add_game(self, game: ReportGame, column: int) -> None:
        score = HALF_POINTS[game.outcome]
        self.games[game.white][column] = ScorecardGame(
            opponent=game.black, colour="w", score=score.white, played=game.played, rated=game.rated
        )
        self.games[game.black][column] = ScorecardGame(
            opponent=game.white, colour="b", score=score.black, played=game.played, rated=game.rated
        )
        if game.played and not game.rated:
            self._not_rated.append(not_rated_label(column, game.white))
