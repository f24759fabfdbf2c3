"""Lists the ways in which a crosstable could be meant.

A table does not say which numbers name the opponents, or whether its points are running totals.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from common.findings import Finding
from tournaments.formats.crosstable.grammar import PrintedResult, parse_grid_cell, parse_round_cell
from tournaments.formats.crosstable.roster import read_roster
from tournaments.formats.crosstable.tables import SheetTable
from tournaments.formats.shared.assembly import stated_rounds
from tournaments.formats.shared.facts import EventFacts
from tournaments.formats.shared.messages import not_a_result
from tournaments.formats.shared.mirroring import (
    LOSS,
    OFF_SCALE,
    WIN,
    ResultCell,
    ResultRow,
    ResultTable,
)
from tournaments.validation.contradictions import error

_COLOURS = dict.fromkeys("wб白先", "w") | dict.fromkeys("bszncčч黑后後", "b")
# With these letters for Black, `b` is White: blanc and noir, bílý and černý.
_BLACK_WHERE_B_IS_WHITE = {"n", "c", "č"}


class _SlotResult(NamedTuple):
    """A printed result, and its place in the row."""

    slot: int
    result: PrintedResult
    printed: str
    column: int


class TableCandidates:
    """Builds the candidates for one table, and collects the findings that they all share."""

    def __init__(self, table: SheetTable, facts: EventFacts) -> None:
        self.table = table
        self.layout = table.layout
        self.facts = facts
        self.rows = [table.sheet.rows[index] for index in table.player_rows]
        self.roster = read_roster(table)
        self._unreadable: dict[tuple[int, int], Finding] = {}  # By player and column.

    def findings(self) -> list[Finding]:
        """Returns the faults in the cells read so far, and in the players' details."""
        return [*self._unreadable.values(), *self.roster.findings]

    def on_scale(self, points_for_win: int) -> Iterator[ResultTable]:
        """Yields each candidate in which a win has these points, the likeliest first."""
        if self.layout.is_grid:
            rounds = {}
            results = self._read_grid(points_for_win)
        else:
            games_per_round = self._count_games_per_round()
            rounds = self._rounds_by_slot(games_per_round)
            results = self._read_rounds(games_per_round)

        every_result = [placed.result for row in results for placed in row]
        colours = _colour_letters(every_result)
        running_choices = [False, True] if self._may_have_running_totals(every_result) else [False]
        for running_totals in running_choices:
            rows = []
            for player, row in enumerate(results):
                cells = _score_cells(row, colours, points_for_win, running_totals)
                rows.append(self._build_row(player, cells, points_for_win))
            for numbering in self.roster.numberings:
                yield ResultTable(rows=rows, numbering=numbering, rounds=rounds)

    def _may_have_running_totals(self, results: list[PrintedResult]) -> bool:
        """Returns whether the rounds have points in a column of their own, as in a record sheet."""
        if self.layout.is_grid:
            return False
        first_round = self.layout.rounds[0]
        return len(first_round.columns) > 1 and any(result.points for result in results)

    def _build_row(self, player: int, cells: list[ResultCell], points_for_win: int) -> ResultRow:
        doubled_total = self.roster.totals[player]
        return ResultRow(
            entrant=self.roster.entrants[player],
            cells=cells,
            total=None if doubled_total is None else doubled_total // points_for_win,
            where=partial(self.table.sheet.where, self.table.player_rows[player]),
        )

    def _count_games_per_round(self) -> int:
        most = 1
        for row in self.rows:
            for round_ in self.layout.rounds:
                results = parse_round_cell(round_.printed_in(row)) or ()
                most = max(most, len(results))
        return most

    def _rounds_by_slot(self, games_per_round: int) -> dict[int, int | None]:
        numbers: list[int | None] = []
        for round_ in self.layout.rounds:
            numbers += [round_.number] * games_per_round
        return dict(enumerate(numbers)) | stated_rounds(self.facts)

    def _read_rounds(self, games_per_round: int) -> list[list[_SlotResult]]:
        """Returns each player's results, from a table with a column for each round."""
        results: list[list[_SlotResult]] = [[] for _row in self.rows]
        for player, row in enumerate(self.rows):
            for position, round_ in enumerate(self.layout.rounds):
                printed = round_.printed_in(row)
                column = round_.first_column
                games = parse_round_cell(printed) if printed else ()
                lone_opponent = round_.lone_opponent_in(row)
                if lone_opponent is not None:
                    games = (PrintedResult(opponent=lone_opponent or None),)
                if games is None:
                    self._record_unreadable(player, column, printed)
                    continue
                for slot, result in enumerate(games, start=position * games_per_round):
                    results[player].append(_SlotResult(slot, result, printed, column))
        return results

    def _read_grid(self, points_for_win: int) -> list[list[_SlotResult]]:
        """Returns each player's results, from a table with a column for each opponent."""
        results: list[list[_SlotResult]] = [[] for _row in self.rows]
        for player, row in enumerate(self.rows):
            meetings: Counter[int] = Counter()
            for opponent in self.layout.rounds:
                printed = opponent.printed_in(row)
                column = opponent.first_column
                if self._is_diagonal(printed, player, opponent.number):
                    continue
                games = parse_grid_cell(printed, opponent.number, points_for_win)
                if games is None:
                    self._record_unreadable(player, column, printed)
                    continue
                for result in games:
                    slot = meetings[opponent.number]
                    meetings[opponent.number] += 1
                    results[player].append(_SlotResult(slot, result, printed, column))
        return results

    def _is_diagonal(self, printed: str, player: int, opponent: int) -> bool:
        """Returns whether a grid's cell is only a filler, as where a player meets their own column.

        If such a dash was a lost forfeit, no harm is done: the winner's cell shows the game.
        """
        if not printed.strip("*＊×\\/■●#. "):
            return True
        may_be_own = any(numbering.get(opponent) == player for numbering in self.roster.numberings)
        return may_be_own and not printed.strip("xX-—– ")

    def _record_unreadable(self, player: int, column: int, printed: str) -> None:
        if self.roster.entrants[player]:
            message = not_a_result(printed, example="1" if self.layout.is_grid else "12w1")
            where = self.table.sheet.where(self.table.player_rows[player], column)
            self._unreadable[player, column] = error("bad-result", message, where)


def _colour_letters(results: list[PrintedResult]) -> dict[str, str]:
    """Returns what each letter for a colour means in a table with these results."""
    if any(result.colour in _BLACK_WHERE_B_IS_WHITE for result in results):
        return _COLOURS | {"b": "w"}
    return _COLOURS


def _score_cells(
    row: list[_SlotResult], colours: dict[str, str], points_for_win: int, running_totals: bool
) -> list[ResultCell]:
    """Returns a player's results, with their points turned into half points."""
    cells = []
    points_before = 0
    for placed in row:
        result = placed.result
        score = result.score
        if result.points is not None:
            score = _half_points(result.points - points_before, points_for_win)
            if running_totals:
                points_before = result.points
        cell = ResultCell(
            slot=placed.slot,
            opponent=result.opponent,
            colour=colours.get(result.colour, ""),
            score=score,
            kind=result.kind,
            printed=placed.printed,
            column=placed.column,
        )
        cells.append(cell)
    return cells


def _half_points(doubled_points: int, points_for_win: int) -> int:
    score, remainder = divmod(doubled_points, points_for_win)
    if remainder or not LOSS <= score <= WIN:
        return OFF_SCALE
    return score
