"""The safety net of TRF and crosstables: every game appears twice, and counts only if its two cells agree.

Scores are in halves, whatever the file's scale: a win is 2 and a draw 1.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from common.findings import Finding, Text, text
from tournaments.report import Outcome, ReportEntrant, ReportGame
from tournaments.validation.contradictions import error, note

# `conceded` (弃) speaks for both players. `blurred` is a question mark, which some encodings put for ½.
Kind = Literal["played", "forfeit", "conceded", "blurred"]
OFF_SCALE = -1
_OUTCOMES: dict[tuple[int, int], Outcome] = {
    (2, 0): "white",
    (1, 1): "draw",
    (0, 2): "black",
    (0, 0): "none",
}


class Cell(NamedTuple):
    slot: int  # The same in a game's two cells: its round's column, or its cycle in a grid.
    opponent: int | None  # As printed. None in a bye.
    colour: str  # `w`, `b` or nothing.
    score: int | None
    kind: Kind
    printed: str
    column: int


class Line(NamedTuple):
    entrant: ReportEntrant | None  # None for a stand-in such as Dummy.
    cells: list[Cell]
    total: int | None
    where: Callable[[int | None], Text]  # Names one of its columns, or the whole line.

    @property
    def adds_up(self) -> bool:
        return self.total == sum(cell.score or 0 for cell in self.cells)


class Found(NamedTuple):
    slot: int
    game: ReportGame


class Mirror(NamedTuple):
    """One way to read a table."""

    lines: Sequence[Line]
    numbering: Mapping[int, int]  # From an opponent's printed number to his index in `lines`.
    rounds: Mapping[int, int | None]  # From a slot to its round. A grid has none.

    def read(self) -> Iterator[Found | Finding]:
        """Lazy, so that a wrong reading can be dropped at its first fault."""
        lines = self.lines
        cells = {
            (cell.slot, index, self.numbering.get(cell.opponent)): cell
            for index, line in enumerate(lines)
            for cell in line.cells
            if cell.opponent is not None
        }
        busy = {(slot, index) for slot, index, _ in cells} if self.rounds else set()
        for index, line in enumerate(lines):
            for cell in line.cells if line.entrant else ():
                if cell.opponent is None:
                    yield from _odd_bye(line, cell)
                    continue
                other = self.numbering.get(cell.opponent)
                if other is None or other == index:
                    yield _wrong_opponent(line, cell, other is None)
                elif lines[other].entrant is None:
                    continue
                elif (answer := cells.get((cell.slot, other, index))) is None:
                    yield from self._unanswered(
                        line, cell, lines[other], (cell.slot, other) in busy
                    )
                elif index < other:
                    yield from self._pair(line, cell, lines[other], answer)

    def _unanswered(
        self, line: Line, cell: Cell, other: Line, busy: bool
    ) -> Iterator[Found | Finding]:
        if (
            cell.kind in ("forfeit", "conceded") and not busy
        ):  # Programs leave an absentee's own cell empty.
            if cell.score == 2:
                yield self._game(line, cell, other, (2, 0), played=False)
            return
        message = text(
            "“%(cell)s” names an opponent who does not show this game (%(place)s). Mend whichever is wrong.",
            cell=cell.printed,
            place=other.where(
                next((each.column for each in other.cells if busy and each.slot == cell.slot), None)
            ),
        )
        yield error("not-mirrored", message, line.where(cell.column))

    def _pair(self, line: Line, cell: Cell, other: Line, answer: Cell) -> Iterator[Found | Finding]:
        kinds, scores = {cell.kind, answer.kind}, (cell.score or 0, answer.score or 0)
        played = kinds <= {"played", "blurred"}
        if cell.score is None and answer.score is None and played:
            yield note(
                "no-result",
                text("This pairing has no result, and was left out."),
                line.where(cell.column),
            )
        elif OFF_SCALE in scores:
            yield _off_scale(*((line, cell) if cell.score == OFF_SCALE else (other, answer)))
        elif not _agree(cell, answer, played) or (
            _is_doubtful(kinds, scores) and not (line.adds_up and other.adds_up)
        ):
            message = text(
                "“%(cell)s” contradicts the opponent's “%(answer)s” (%(place)s). Mend whichever is wrong.",
                cell=cell.printed,
                answer=answer.printed,
                place=other.where(answer.column),
            )
            yield error("not-mirrored", message, line.where(cell.column))
        else:
            if played and scores == (0, 0):
                message = text("Both players scored nothing, so this was read as a double forfeit.")
                yield note("double-forfeit", message, line.where(cell.column))
            colour = cell.colour or {"w": "b"}.get(answer.colour, "")
            yield self._game(
                line, cell._replace(colour=colour), other, scores, played and scores != (0, 0)
            )

    def _game(
        self, line: Line, cell: Cell, other: Line, scores: tuple[int, int], played: bool
    ) -> Found:
        assert line.entrant and other.entrant
        white, black = line.entrant.no, other.entrant.no
        if cell.colour == "b" or (not cell.colour and black < white):
            white, black, scores = black, white, (scores[1], scores[0])
        round_ = self.rounds.get(cell.slot)
        return Found(
            cell.slot,
            ReportGame(
                round=round_, white=white, black=black, outcome=_OUTCOMES[scores], played=played
            ),
        )


def _agree(cell: Cell, answer: Cell, played: bool) -> bool:
    if (cell.score or 0, answer.score or 0) not in _OUTCOMES:
        return False
    if played:
        return None not in (cell.score, answer.score) and not (
            cell.colour and cell.colour == answer.colour
        )
    return "conceded" in (cell.kind, answer.kind) or all(
        each.kind == "forfeit" or each.score is None for each in (cell, answer)
    )


def _is_doubtful(kinds: set[Kind], scores: tuple[int, int]) -> bool:
    """Either could be a slip, so both players' totals must bear it out."""
    return "blurred" in kinds or (kinds == {"played"} and scores == (0, 0))


def _wrong_opponent(line: Line, cell: Cell, missing: bool) -> Finding:
    if missing:
        message = text(
            "“%(cell)s” names an opponent who is not in the file. Mend the number.",
            cell=cell.printed,
        )
        return error("missing-opponent", message, line.where(cell.column))
    return error(
        "self-pairing",
        text("A player cannot meet himself. Mend the opponent."),
        line.where(cell.column),
    )


def _odd_bye(line: Line, cell: Cell) -> Iterator[Finding]:
    if cell.score == OFF_SCALE:
        message = text(
            "“%(cell)s” is not a whole game, and was read as a bye. Check it.", cell=cell.printed
        )
        yield note("odd-bye", message, line.where(cell.column))


def _off_scale(line: Line, cell: Cell) -> Finding:
    message = text(
        "“%(cell)s” is not a win, draw or loss in this system's points. Mend it.", cell=cell.printed
    )
    return error("wrong-scale", message, line.where(cell.column))
