"""A report as a crosstable: a row for each entrant, and a column for each round or, without rounds, each game."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from accounts.templatetags.systems import score
from tournaments.report import HALVES, Report, ReportEntrant, ReportGame

TONES = {2: " win", 1: "", 0: " loss"}


class Side(NamedTuple):
    """A game as one of its players saw it."""

    opponent: int
    colour: str
    halves: int
    played: bool
    rated: bool

    def label(self, points: tuple[str, ...]) -> str:
        """Such as `16w1`, or `19b+` for a forfeit; in brackets if it is not to be rated."""
        result = points[self.halves] if self.played else "−=+"[self.halves]
        return (
            f"{self.opponent}{self.colour}{result}"
            if self.rated
            else f"({self.opponent}{self.colour}{result})"
        )


class Row(NamedTuple):
    no: int
    rank: int | None
    name: str
    url: str
    rating: int | None
    halves: int  # From games, forfeits and byes.
    cells: list[list[Side]]
    points: tuple[str, ...]

    def labels(self) -> list[str]:
        return [" ".join(side.label(self.points) for side in cell) for cell in self.cells]

    def cells_html(self) -> SafeString:
        """Built here from numbers alone: a template would take a second over the cells of a large event."""
        tones = (TONES[cell[0].halves] if len(cell) == 1 else "" for cell in self.cells)
        cells = (
            f'<td class="result{tone}">{label}</td>'
            for tone, label in zip(tones, self.labels(), strict=True)
        )
        return mark_safe("".join(cells))


class Crosstable(NamedTuple):
    system: str
    by_round: bool
    columns: range
    rows: list[Row]


def crosstable_of(
    report: Report,
    names: Mapping[int, str],
    ratings: Mapping[int, int | None] | None = None,
    urls: Mapping[int, str] | None = None,
) -> Crosstable:
    """All three are by start number. No name or rating is taken from the file, since the table may be public."""
    system = report.system or ""
    by_round = all(game.round for game in report.games)
    cells = _cells(report.games, by_round)
    columns = range(1, max((max(own) for own in cells.values()), default=0) + 1)
    points = tuple(str(score(halves, system)) for halves in range(3))
    rows = [
        Row(
            entrant.no,
            entrant.rank,
            names[entrant.no],
            (urls or {}).get(entrant.no, ""),
            (ratings or {}).get(entrant.no),
            _total(entrant, cells[entrant.no], max(len(columns), report.rounds or 0)),
            [cells[entrant.no].get(column, []) for column in columns],
            points,
        )
        for entrant in report.players
    ]
    rows.sort(key=lambda row: (row.rank is None, row.rank, -row.halves, row.no))
    return Crosstable(system, by_round, columns, rows)


def _total(entrant: ReportEntrant, cells: dict[int, list[Side]], rounds: int) -> int:
    """A bye stops counting if a game is entered in its place."""
    byes = min(entrant.byes or 0, max(rounds - len(cells), 0))
    return sum(side.halves for cell in cells.values() for side in cell) + round(2 * byes)


def _cells(games: list[ReportGame], by_round: bool) -> defaultdict[int, dict[int, list[Side]]]:
    cells: defaultdict[int, dict[int, list[Side]]] = defaultdict(dict)
    for game in (
        games if by_round else sorted(games, key=lambda game: sorted((game.white, game.black)))
    ):
        white, black = HALVES[game.outcome]
        first, second = "wb" if game.round else "::"  # A grid does not say who had White.
        for own, side in (
            (cells[game.white], Side(game.black, first, white, game.played, game.rated)),
            (cells[game.black], Side(game.white, second, black, game.played, game.rated)),
        ):
            own.setdefault(game.round if by_round and game.round else len(own) + 1, []).append(side)
    return cells
