"""Reads the rows of an event's blocks as games and byes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from common.findings import Finding, Refusal, text
from common.spreadsheets.cells import is_blank
from tournaments.formats.game_list.roster import GameRoster, Seat
from tournaments.formats.game_list.sheet.blocks import GameBlock
from tournaments.formats.game_list.sheet.grammar import (
    bare_number,
    is_no_opponent,
    is_unplayed,
    parse_bye_score,
    parse_result,
    parse_round,
)
from tournaments.formats.game_list.sheet.headers import SIDES
from tournaments.formats.shared.fields import GAME_FIELDS, doubled_points, is_bye, parse_cells
from tournaments.formats.shared.messages import not_a_result
from tournaments.formats.tables.scales import SCALES, other_scale_note, scale_of
from tournaments.report import HALF_POINTS, Report, ReportGame
from tournaments.validation.contradictions import error, note

_ROW_PARSERS = {
    "round": parse_round,
    "played": GAME_FIELDS["played"],
    "rated": GAME_FIELDS["rated"],
}
_FORFEIT_REMARK = re.compile(r"弃权|缺席|未到|forfeit|walkover", re.IGNORECASE)


class SeatResult(NamedTuple):
    """A player's part in a row: one side of a game, or a bye."""

    seat: Seat
    no: int
    round: int | None
    opponent: int | None  # None for a bye.
    score: int | None  # In half points. None for a bye whose worth is not given.


@dataclass(kw_only=True)
class _GameRow:
    block: GameBlock
    index: int
    round: int | None
    result: str
    seats: list[Seat]  # One for a bye.
    flags: dict[str, bool] = field(default_factory=dict)  # Whether it was played, and is rated.


class GameReader:
    """Adds the games and their players to a report, and keeps what the checks need."""

    def __init__(self, report: Report, system: str | None) -> None:
        self.report = report
        self.findings: list[Finding] = []
        self.seat_results: list[SeatResult] = []
        self.roster = GameRoster(report.players)
        self.own_scale = scale_of(system)
        self.scale = self.own_scale or 1

    def read(self, blocks: list[GameBlock]) -> None:
        rows = [row for block in blocks for row in self._read_block(block)]
        self.roster.identify(seat for row in rows for seat in row.seats)
        self.report.players = self.roster.entrants
        rows = self._drop_unplayed_rounds(rows)
        self._find_scale(rows)
        needs_round = any(row.round for row in rows) and self.report.format != "round-robin"
        for row in rows:
            for seat in row.seats:
                self.findings += self.roster.findings[seat]
            has_round = row.round or row.block.layout.cell(row.block.sheet.rows[row.index], "round")
            if needs_round and not has_round and len(row.seats) == 2:
                where = row.block.where(row.index, "round")
                self.findings.append(error("missing-value", text("This is needed."), where))
            try:
                if len(row.seats) == 2:
                    self._add_game(row)
                elif row.seats:
                    self._add_bye(row)
            except Refusal as refusal:
                where = row.block.where(row.index, "outcome")
                self.findings.append(error("bad-value", refusal.message, where))

    def _read_block(self, block: GameBlock) -> list[_GameRow]:
        """Returns the rows. Where each round is named only at its first game, it carries down."""
        rows = [self._read_row(block, index) for index in block.rows]
        named = [row.round for row in rows if row.round]
        if len(named) > 1 and named == list(range(1, len(named) + 1)):
            for above, row in pairwise(rows):
                row.round = row.round or above.round
        return rows

    def _read_row(self, block: GameBlock, index: int) -> _GameRow:
        cells = block.sheet.rows[index]
        printed = {role: block.layout.cell(cells, role) for role in _ROW_PARSERS}
        parsed = parse_cells(printed, _ROW_PARSERS)
        for role, cause in parsed.faults.items():
            self.findings.append(error("bad-value", cause, block.where(index, role)))
        round_ = parsed.values.pop("round", block.round)
        result = block.layout.result(cells)
        return _GameRow(
            block=block,
            index=index,
            round=round_,
            result=result,
            seats=self._find_seats(block, index, result),
            flags=parsed.values,
        )

    def _find_seats(self, block: GameBlock, index: int, result: str) -> list[Seat]:
        """Returns a row's two seats, the one of a bye, or none if a player is missing."""
        says_bye = is_bye(result) or doubled_points(result) is not None
        seats = []
        for side in SIDES:
            seat = Seat(block, index, side)
            player = block.player(index, side)
            number = bare_number(seat.cell("no"))
            # Na can be a name, though it is also a mark for nothing.
            if player.isalpha() or not is_blank(player):
                if not is_no_opponent(player):
                    seats.append(seat)
            elif not is_no_opponent(number) and not (says_bye and is_blank(number)):
                message = text("This is needed. For a bye, write 轮空 or BYE as the opponent.")
                self.findings.append(error("missing-value", message, seat.where()))
                return []
        return seats

    def _drop_unplayed_rounds(self, rows: list[_GameRow]) -> list[_GameRow]:
        """Leaves out the last rounds, with their byes, if no game in them has a result."""
        games = [row for row in rows if len(row.seats) == 2]
        last = max((row.round or 0 for row in games if not is_unplayed(row.result)), default=0)
        unplayed = [row for row in games if last and (row.round or 0) > last]
        if not unplayed:
            return rows
        message = text(
            "Round %(round)s is paired, but has no results, so it was left out. "
            "Is this the final file?",
            round=unplayed[0].round,
        )
        where = unplayed[0].block.where(unplayed[0].index)
        self.findings.append(note("unfinished", message, where))
        return [row for row in rows if (row.round or 0) <= last]

    def _find_scale(self, rows: list[_GameRow]) -> None:
        """Takes the scale that most results show. `1-1` alone may be two winners, so shows none."""
        shown: dict[int, list[_GameRow]] = {scale: [] for scale in SCALES}
        for row in rows:
            with suppress(Refusal):
                result = parse_result(row.result)
                is_telling = result.outcome != "draw" or result.scale == 1
                if len(row.seats) == 2 and result.played and result.scale and is_telling:
                    shown[result.scale].append(row)
        self.scale = max(
            shown, key=lambda scale: (len(shown[scale]), scale == (self.own_scale or 2))
        )
        if self.own_scale and self.scale != self.own_scale:
            first = shown[self.scale][0]
            where = first.block.where(first.index, "outcome")
            self.findings.append(other_scale_note(self.scale, self.own_scale, where))

    def _add_game(self, row: _GameRow) -> None:
        if is_unplayed(row.result):
            message = text("The result is missing. Write it, or 0-0 if the game was not played.")
            self.findings.append(
                error("missing-value", message, row.block.where(row.index, "outcome"))
            )
            return
        result = parse_result(row.result)
        # In draughts, the template's 1-0 may stand beside a typed 2-0.
        if self.own_scale == 1 and result.played and result.scale not in (None, self.scale):
            raise Refusal(not_a_result(row.result, example=f"{self.scale}-0"))
        if any(seat not in self.roster.numbers for seat in row.seats):
            return
        white, black = (self.roster.numbers[seat] for seat in row.seats)
        game = ReportGame(
            round=row.round,
            white=white,
            black=black,
            outcome=result.outcome,
            played=result.played and row.flags.get("played", True),
            rated=result.rated and row.flags.get("rated", True),
        )
        self.report.games.append(game)
        if game.played:
            self.findings += _check_remarks(row)
        score = HALF_POINTS[game.outcome]
        self.seat_results += [
            SeatResult(row.seats[0], white, row.round, opponent=black, score=score.white),
            SeatResult(row.seats[1], black, row.round, opponent=white, score=score.black),
        ]

    def _add_bye(self, row: _GameRow) -> None:
        (seat,) = row.seats
        scale = self.scale
        if scale == 2 and row.result.replace(" ", "") in ("1-0", "0-1") and self.own_scale == 2:
            scale = 1  # As the template's list offers it.
        score = parse_bye_score(row.result, seat.side, scale)
        if seat in self.roster.numbers:
            no = self.roster.numbers[seat]
            self.seat_results.append(SeatResult(seat, no, row.round, opponent=None, score=score))


def _check_remarks(row: _GameRow) -> Iterator[Finding]:
    """Yields an error if a column that is not read calls a played game a forfeit."""
    used = row.block.layout.columns.values()
    for column, cell in enumerate(row.block.sheet.rows[row.index]):
        if column not in used and _FORFEIT_REMARK.search(cell):
            message = text(
                "The remark suggests a forfeit, but the result is of a played game. "
                "Write +- or -+ for a forfeit, or remove the remark."
            )
            yield error("forfeit-remark", message, row.block.sheet.where(row.index, column))
