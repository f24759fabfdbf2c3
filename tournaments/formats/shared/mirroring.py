"""Matches the two cells in which a TRF or a crosstable shows each game.

A game counts only if its two cells agree. Scores are in half points, whatever the file's scale.
A slot is a place that a game has in both players' rows: a round's column, or a cycle of a grid.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from common.findings import Finding, Text, text
from tournaments.report import HALF_POINTS, Outcome, OutcomeScore, ReportEntrant, ReportGame
from tournaments.validation.contradictions import error, note

WIN = 2
DRAW = 1
LOSS = 0
OFF_SCALE = -1  # The points are none of the three.

# `conceded` is 弃, which marks a forfeit for both players though only one cell shows it.
# `question-mark` is what some encodings put in place of ½.
ResultKind = Literal["played", "forfeit", "conceded", "question-mark"]

_OUTCOMES: dict[OutcomeScore, Outcome] = {score: outcome for outcome, score in HALF_POINTS.items()}


class ResultCell(NamedTuple):
    """A game or a bye, as one player's row shows it."""

    slot: int
    opponent: int | None  # As printed. None in a bye.
    colour: str  # `w`, `b` or nothing.
    score: int | None
    kind: ResultKind
    printed: str
    column: int

    @property
    def is_forfeit(self) -> bool:
        return self.kind in ("forfeit", "conceded")


class ResultRow(NamedTuple):
    """One player's results."""

    entrant: ReportEntrant | None  # None for a stand-in for the bye, such as Dummy.
    cells: list[ResultCell]
    total: int | None  # As printed.
    where: Callable[[int | None], Text]  # Names one of its columns, or the whole row.

    @property
    def adds_up(self) -> bool:
        return self.total == sum(cell.score or 0 for cell in self.cells)

    def column_of(self, slot: int) -> int | None:
        return next((cell.column for cell in self.cells if cell.slot == slot), None)


class ResultTable(NamedTuple):
    """A table, with one choice of how it numbers the opponents and counts the points."""

    rows: Sequence[ResultRow]
    numbering: Mapping[int, int]  # From an opponent's printed number to an index into `rows`.
    rounds: Mapping[int, int | None]  # From a slot to its round. A grid has none.


class MatchedGame(NamedTuple):
    slot: int
    game: ReportGame


class _Side(NamedTuple):
    """A cell, with the row that it is in."""

    row: ResultRow
    cell: ResultCell

    @property
    def where(self) -> Text:
        return self.row.where(self.cell.column)


def match_games(table: ResultTable) -> Iterator[MatchedGame | Finding]:
    """Yields the games and the findings. It is lazy, so a caller can stop at the first error."""
    cells = {}  # By slot, the player's row and the opponent's row.
    for index, row in enumerate(table.rows):
        for cell in row.cells:
            if cell.opponent is not None:
                cells[cell.slot, index, table.numbering.get(cell.opponent)] = cell

    for index, row in enumerate(table.rows):
        if row.entrant is None:
            continue
        for cell in row.cells:
            own = _Side(row, cell)
            if cell.opponent is None:
                yield from _check_bye(own)
                continue
            opponent_index = table.numbering.get(cell.opponent)
            if opponent_index is None:
                yield _missing_opponent_error(own)
                continue
            if opponent_index == index:
                message = text("A player cannot be their own opponent. Fix the pairing.")
                yield error("self-pairing", message, own.where)
                continue
            opponent_row = table.rows[opponent_index]
            if opponent_row.entrant is None:
                continue
            opponent_cell = cells.get((cell.slot, opponent_index, index))
            if opponent_cell is None:
                yield from _read_one_side(table, own, opponent_row)
            elif index < opponent_index:
                yield from _read_both_sides(table, own, _Side(opponent_row, opponent_cell))


def _read_one_side(
    table: ResultTable, own: _Side, opponent_row: ResultRow
) -> Iterator[MatchedGame | Finding]:
    """Reads a game that the opponent's row does not show. Only a forfeit may be like that."""
    slot = own.cell.slot
    has_other_game = bool(table.rounds) and any(
        cell.slot == slot and cell.opponent is not None for cell in opponent_row.cells
    )
    if own.cell.is_forfeit and not has_other_game:
        # Programs leave an absent player's own cell empty.
        if own.cell.score == WIN:
            yield _build_game(table, own, opponent_row, opponent_score=LOSS, played=False)
        return
    column = opponent_row.column_of(slot) if has_other_game else None
    message = text(
        "“%(cell)s” names an opponent who does not show this game (%(place)s). "
        "Fix whichever is wrong.",
        cell=own.cell.printed,
        place=opponent_row.where(column),
    )
    yield error("not-mirrored", message, own.where)


def _read_both_sides(
    table: ResultTable, own: _Side, opponent: _Side
) -> Iterator[MatchedGame | Finding]:
    played = not own.cell.is_forfeit and not opponent.cell.is_forfeit
    if played and own.cell.score is None and opponent.cell.score is None:
        yield note("no-result", text("This pairing has no result, and was left out."), own.where)
        return
    for side in (own, opponent):
        if side.cell.score == OFF_SCALE:
            yield _off_scale_error(side)
            return
    if not _cells_agree(own.cell, opponent.cell) or _is_likely_slip(own, opponent):
        yield _contradiction_error(own, opponent)
        return

    if played and own.cell.score == opponent.cell.score == LOSS:
        message = text("Both players scored nothing, so this was read as a double forfeit.")
        yield note("double-forfeit", message, own.where)
        played = False
    if not own.cell.colour and opponent.cell.colour == "w":
        own = _Side(own.row, own.cell._replace(colour="b"))
    opponent_score = opponent.cell.score or LOSS
    yield _build_game(table, own, opponent.row, opponent_score=opponent_score, played=played)


def _cells_agree(one: ResultCell, other: ResultCell) -> bool:
    if OutcomeScore(one.score or LOSS, other.score or LOSS) not in _OUTCOMES:
        return False
    if "conceded" in (one.kind, other.kind):
        return True
    if "forfeit" in (one.kind, other.kind):
        return all(cell.kind == "forfeit" or cell.score is None for cell in (one, other))
    if one.score is None or other.score is None:
        return False
    return not one.colour or one.colour != other.colour


def _is_likely_slip(own: _Side, opponent: _Side) -> bool:
    """Returns whether a `?`, or a played 0-0, lacks the support of both players' totals."""
    kinds = {own.cell.kind, opponent.cell.kind}
    both_lost = kinds == {"played"} and own.cell.score == opponent.cell.score == LOSS
    if "question-mark" not in kinds and not both_lost:
        return False
    return not (own.row.adds_up and opponent.row.adds_up)


def _build_game(
    table: ResultTable, own: _Side, opponent_row: ResultRow, *, opponent_score: int, played: bool
) -> MatchedGame:
    """Returns the game. Where no colour is printed, the lower start number has White."""
    player = own.row.entrant
    opponent = opponent_row.entrant
    assert player and opponent
    own_score = own.cell.score or LOSS
    is_black = own.cell.colour == "b" if own.cell.colour else opponent.no < player.no
    if is_black:
        score = OutcomeScore(white=opponent_score, black=own_score)
    else:
        score = OutcomeScore(white=own_score, black=opponent_score)
    game = ReportGame(
        round=table.rounds.get(own.cell.slot),
        white=opponent.no if is_black else player.no,
        black=player.no if is_black else opponent.no,
        outcome=_OUTCOMES[score],
        played=played,
    )
    return MatchedGame(slot=own.cell.slot, game=game)


def _check_bye(side: _Side) -> Iterator[Finding]:
    if side.cell.score == OFF_SCALE:
        message = text(
            "“%(cell)s” is not a whole game, and was read as a bye. Check it.",
            cell=side.cell.printed,
        )
        yield note("odd-bye", message, side.where)


def _missing_opponent_error(side: _Side) -> Finding:
    message = text(
        "“%(cell)s” names an opponent who is not in the file. Fix the number.",
        cell=side.cell.printed,
    )
    return error("missing-opponent", message, side.where)


def _off_scale_error(side: _Side) -> Finding:
    message = text(
        "“%(cell)s” is not a win, draw or loss in this system's points. Fix it.",
        cell=side.cell.printed,
    )
    return error("wrong-scale", message, side.where)


def _half_point_error(own: _Side, opponent: _Side) -> Finding:
    message = text(
        "“%(cell)s” and the opponent's “%(answer)s” (%(place)s) make a draw against a loss. "
        "If that is a slip, fix it. If it is the arbiter's ruling, the game cannot be rated: "
        "write - as both players' result, or write a draw and tick “Not to be rated” among the "
        "draft's games.",
        cell=own.cell.printed,
        answer=opponent.cell.printed,
        place=opponent.where,
    )
    return error("not-mirrored", message, own.where)


def _contradiction_error(own: _Side, opponent: _Side) -> Finding:
    if {own.cell.score, opponent.cell.score} == {DRAW, LOSS}:
        return _half_point_error(own, opponent)
    message = text(
        "“%(cell)s” contradicts the opponent's “%(answer)s” (%(place)s). Fix whichever is wrong.",
        cell=own.cell.printed,
        answer=opponent.cell.printed,
        place=opponent.where,
    )
    return error("not-mirrored", message, own.where)
