"""A report as a crosstable.

It has a row for each entrant, and a column for each round or, without rounds, for each game.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from accounts.templatetags.systems import score
from tournaments.byes import bye_halves
from tournaments.report import HALF_POINTS, Report, ReportEntrant, ReportGame

CELL_CLASSES = {2: "result win", 1: "result", 0: "result loss"}  # By half points.
FORFEIT_SIGNS = {2: "+", 1: "=", 0: "−"}


class CrosstableCell(NamedTuple):
    label: str
    css_class: str


EMPTY_CELL = CrosstableCell("", "result")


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


class Standings:
    """A report's entrants in order of place, from which any rows of its crosstable are drawn."""

    def __init__(self, report: Report) -> None:
        self._system = report.system or ""
        self._score_labels = {halves: score(halves, self._system) for halves in (0, 1, 2)}
        self._by_round = all(game.round for game in report.games)
        games = report.games
        if not self._by_round:
            games = sorted(games, key=lambda game: sorted((game.white, game.black)))
        self._games: dict[int, list[ReportGame]] = defaultdict(list)
        self._halves = defaultdict(int, bye_halves(report))
        for game in games:
            white_halves, black_halves = HALF_POINTS[game.outcome]
            self._games[game.white].append(game)
            self._games[game.black].append(game)
            self._halves[game.white] += white_halves
            self._halves[game.black] += black_halves
        most_games = max(map(len, self._games.values()), default=0)
        self._columns = range(1, (report.last_round if self._by_round else most_games) + 1)
        self.entrants = sorted(report.players, key=self._place)

    def crosstable(
        self,
        entrants: Iterable[ReportEntrant],
        names: Mapping[int, str],
        ratings: Mapping[int, int | None],
        urls: Mapping[int, str],
    ) -> Crosstable:
        """Returns the table of these entrants. The mappings are by start number.

        No name or rating is taken from the file, since the table may be public.
        """
        rows = [
            CrosstableRow(
                no=entrant.no,
                rank=entrant.rank,
                name=names[entrant.no],
                url=urls.get(entrant.no, ""),
                rating=ratings.get(entrant.no),
                halves=self._halves.get(entrant.no, 0),
                cells=self._cells(entrant.no),
            )
            for entrant in entrants
        ]
        return Crosstable(self._system, self._by_round, self._columns, rows)

    def _place(self, entrant: ReportEntrant) -> tuple[object, ...]:
        return entrant.rank is None, entrant.rank, -self._halves[entrant.no], entrant.no

    def _cells(self, no: int) -> list[CrosstableCell]:
        cells: dict[int | None, CrosstableCell] = {}
        for count, game in enumerate(self._games.get(no, ()), start=1):
            column = game.round if self._by_round else count
            cell = self._cell(game, no)
            if column in cells:  # A round of two games.
                cell = EMPTY_CELL._replace(label=f"{cells[column].label} {cell.label}")
            cells[column] = cell
        return [cells.get(column, EMPTY_CELL) for column in self._columns]

    def _cell(self, game: ReportGame, no: int) -> CrosstableCell:
        """Writes a game as `16w1`, or a forfeit as `19b+`. An unrated game is in brackets."""
        white_halves, black_halves = HALF_POINTS[game.outcome]
        if no == game.white:
            opponent, colour, halves = game.black, "w", white_halves
        else:
            opponent, colour, halves = game.white, "b", black_halves
        if not game.round:
            colour = ":"  # A grid does not say who had White.
        result = self._score_labels[halves] if game.played else FORFEIT_SIGNS[halves]
        label = f"{opponent}{colour}{result}"
        return CrosstableCell(label if game.rated else f"({label})", CELL_CLASSES[halves])


def crosstable_of(
    report: Report,
    names: Mapping[int, str],
    ratings: Mapping[int, int | None] | None = None,
    urls: Mapping[int, str] | None = None,
) -> Crosstable:
    """Returns the report's whole crosstable, in order of place."""
    standings = Standings(report)
    return standings.crosstable(standings.entrants, names, ratings or {}, urls or {})
