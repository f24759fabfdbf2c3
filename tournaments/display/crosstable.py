"""A report as a crosstable.

It has a row for each entrant, and a column for each round or, without rounds, for each game.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from accounts.templatetags.systems import score
from tournaments.byes import bye_halves
from tournaments.report import HALF_POINTS, Report, ReportGame

CELL_CLASSES = {2: "result win", 1: "result", 0: "result loss"}  # By half points.
FORFEIT_SIGNS = {2: "+", 1: "=", 0: "−"}


class PlayerGame(NamedTuple):
    """A game as one of its players saw it."""

    opponent: int
    colour: str
    halves: int
    played: bool
    rated: bool

    def label(self, score_labels: Mapping[int, str]) -> str:
        """Returns text such as `16w1`, or `19b+` for a forfeit. An unrated game is in brackets."""
        result = score_labels[self.halves] if self.played else FORFEIT_SIGNS[self.halves]
        label = f"{self.opponent}{self.colour}{result}"
        return label if self.rated else f"({label})"


GamesByColumn = dict[int, list[PlayerGame]]


class CrosstableCell(NamedTuple):
    label: str
    css_class: str


class CrosstableRow(NamedTuple):
    no: int
    rank: int | None
    name: str
    url: str
    rating: int | None
    halves: int  # From games, forfeits and byes.
    cells: list[CrosstableCell]

    def labels(self) -> list[str]:
        return [cell.label for cell in self.cells]


class Crosstable(NamedTuple):
    system: str
    by_round: bool
    columns: range
    rows: list[CrosstableRow]


def crosstable_of(
    report: Report,
    names: Mapping[int, str],
    ratings: Mapping[int, int | None] | None = None,
    urls: Mapping[int, str] | None = None,
) -> Crosstable:
    """Returns the report's crosstable, in order of place. The mappings are by start number.

    No name or rating is taken from the file, since the table may be public.
    """
    ratings = ratings or {}
    urls = urls or {}
    system = report.system or ""
    by_round = all(game.round for game in report.games)
    games_by_entrant = _games_by_entrant(report.games, by_round)
    last_column = max((max(games) for games in games_by_entrant.values()), default=0)
    columns = range(1, last_column + 1)
    byes = bye_halves(report)
    score_labels = {halves: str(score(halves, system)) for halves in (0, 1, 2)}

    rows = []
    for entrant in report.players:
        games = games_by_entrant[entrant.no]
        row = CrosstableRow(
            no=entrant.no,
            rank=entrant.rank,
            name=names[entrant.no],
            url=urls.get(entrant.no, ""),
            rating=ratings.get(entrant.no),
            halves=_halves_from_games(games) + byes.get(entrant.no, 0),
            cells=[_cell(games.get(column, []), score_labels) for column in columns],
        )
        rows.append(row)
    rows.sort(key=lambda row: (row.rank is None, row.rank, -row.halves, row.no))
    return Crosstable(system=system, by_round=by_round, columns=columns, rows=rows)


def _cell(games: list[PlayerGame], score_labels: Mapping[int, str]) -> CrosstableCell:
    if len(games) == 1:
        [game] = games
        return CrosstableCell(game.label(score_labels), CELL_CLASSES[game.halves])
    return CrosstableCell(" ".join(game.label(score_labels) for game in games), "result")


def _halves_from_games(games: GamesByColumn) -> int:
    return sum(game.halves for column in games.values() for game in column)


def _games_by_entrant(games: list[ReportGame], by_round: bool) -> defaultdict[int, GamesByColumn]:
    if not by_round:
        games = sorted(games, key=lambda game: sorted((game.white, game.black)))
    by_entrant: defaultdict[int, GamesByColumn] = defaultdict(dict)

    def add(game: ReportGame, no: int, opponent: int, colour: str, halves: int) -> None:
        columns = by_entrant[no]
        column = game.round if by_round and game.round else len(columns) + 1
        player_game = PlayerGame(
            opponent=opponent,
            colour=colour if game.round else ":",  # A grid does not say who had White.
            halves=halves,
            played=game.played,
            rated=game.rated,
        )
        columns.setdefault(column, []).append(player_game)

    for game in games:
        white_halves, black_halves = HALF_POINTS[game.outcome]
        add(game, game.white, opponent=game.black, colour="w", halves=white_halves)
        add(game, game.black, opponent=game.white, colour="b", halves=black_halves)
    return by_entrant
