"""Each player's games laid out in columns, for the exports that print a line a player."""

from collections.abc import Iterator
from typing import NamedTuple

from tournaments.report import HALVES, Report, ReportGame


class Entry(NamedTuple):
    opponent: int
    colour: str
    score: int  # In halves.
    played: bool
    rated: bool


class Cards(NamedTuple):
    # Of each column. A two-game round takes two, and games without a round take what they need.
    rounds: list[int | None]
    entries: dict[int, dict[int, Entry]]  # By start number, then column.
    not_rated: list[tuple[int, int]]  # Column and White.

    def total(self, no: int) -> int:
        return sum(entry.score for entry in self.entries[no].values())

    def label_lines(self) -> Iterator[str]:
        """What the columns cannot show, so that the export reads back unchanged."""
        if self.rounds != list(range(1, len(self.rounds) + 1)):
            yield "Column rounds : " + " ".join(str(round_ or "x") for round_ in self.rounds)
        if self.not_rated:
            yield "Not rated : " + " ".join(
                f"{column + 1}/{white}" for column, white in self.not_rated
            )


def lay_out(report: Report) -> Cards:
    by_round: dict[int | None, list[ReportGame]] = {}
    for game in report.games:
        by_round.setdefault(game.round, []).append(game)
    cards = Cards([], {player.no: {} for player in report.players}, [])
    for round_ in (*range(1, max(filter(None, by_round), default=0) + 1), None):
        first = len(cards.rounds)
        cards.rounds.extend([round_] if round_ else [])
        for game in by_round.get(round_, ()):
            white, black = cards.entries[game.white], cards.entries[game.black]
            column = first
            while column in white or column in black:
                column += 1
            cards.rounds.extend([round_] * (column + 1 - len(cards.rounds)))
            scores = HALVES[game.outcome]
            white[column] = Entry(game.black, "w", scores[0], game.played, game.rated)
            black[column] = Entry(game.white, "b", scores[1], game.played, game.rated)
            if game.played and not game.rated:
                cards.not_rated.append((column, game.white))
    return cards
