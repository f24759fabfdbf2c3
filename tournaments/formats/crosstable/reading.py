"""Reading a crosstable: try each numbering of the opponents and each way to count points, and keep what mirrors."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from common.findings import Finding, Refusal, text
from rating_engine import RULEBOOKS
from tournaments.formats.crosstable.layout import printed_in
from tournaments.formats.crosstable.marks import Mark, grid_marks, not_a_result, round_marks
from tournaments.formats.crosstable.roster import read_roster
from tournaments.formats.crosstable.sections import Section
from tournaments.formats.shared.assembly import assemble, rounds_of_slots
from tournaments.formats.shared.facts import Facts
from tournaments.formats.shared.mirror import OFF_SCALE, Cell, Found, Line, Mirror
from tournaments.report import Reading
from tournaments.validation.contradictions import MAX_GAMES, MAX_PLAYERS, error, too_big

SCALES = {1: "1–½–0", 2: "2–1–0"}  # By the points for a win.
_COLOURS = {**dict.fromkeys("wб白先", "w"), **dict.fromkeys("bszncčч黑后後", "b")}

Marked = tuple[int, Mark, str, int]  # Slot, mark, what is printed, and its column.


def read_crosstable(section: Section, facts: Facts, system: str | None) -> Reading:
    if (
        len(section.rows) > MAX_PLAYERS
        or len(section.rows) * len(section.layout.rounds) > 2 * MAX_GAMES
    ):
        raise Refusal(too_big())
    table = _Table(section, facts)
    scales = [RULEBOOKS[system].points_for_win] if system in RULEBOOKS else list(SCALES)
    readings = [mirror for scale in scales for mirror in table.readings(scale)]
    whole = _whole(readings)
    mirror, results = (
        whole[0] if whole else min(((each, list(each.read())) for each in readings), key=_faults)
    )
    findings = [*table.unreadable.values(), *table.roster.findings]
    if whole:
        findings += _differences(whole)
    elif len(scales) == 1 and (wrong_scale := _wrong_scale(table, results, scales[0])):
        results = [wrong_scale]
    return assemble(facts, mirror, results, findings)


def _is_error(result: Found | Finding) -> bool:
    return isinstance(result, Finding) and result.severity == "error"


def _faults(reading: tuple[Mirror, list[Found | Finding]]) -> int:
    return sum(map(_is_error, reading[1]))


def _whole(readings: Sequence[Mirror]) -> list[tuple[Mirror, list[Found | Finding]]]:
    whole = []
    for mirror in readings:
        results: list[Found | Finding] = []
        for result in mirror.read():
            if _is_error(result):
                break
            results.append(result)
        else:
            whole.append((mirror, results))
    return whole


def _differences(whole: list[tuple[Mirror, list[Found | Finding]]]) -> Iterator[Finding]:
    games = [
        {(f.slot, f.game.white, f.game.black, f.game.outcome) for f in r if isinstance(f, Found)}
        for _, r in whole
    ]
    if disputed := set.union(*games) - set.intersection(*games):
        slot, white, *_ = min(disputed)
        line = next(line for line in whole[0][0].lines if line.entrant and line.entrant.no == white)
        message = text(
            "The table can be read in two ways that give different games. Keep only the column of numbers that the "
            "opponents refer to, and give each game's own points."
        )
        yield error(
            "two-readings",
            message,
            line.where(next((c.column for c in line.cells if c.slot == slot), None)),
        )


def _wrong_scale(table: "_Table", results: list[Found | Finding], scale: int) -> Finding | None:
    """One error in place of one a cell, where the whole table counts its points in another way."""
    errors = [
        result for result in results if isinstance(result, Finding) and result.severity == "error"
    ]
    off_scale = [finding for finding in errors if finding.code == "wrong-scale"]
    fits_another = any(_whole(list(table.readings(other))) for other in SCALES if other != scale)
    if not fits_another and (len(off_scale) < 2 or 3 * len(off_scale) < len(results)):
        return None
    message = text(
        "This system scores a game %(scale)s, and the table does not. Check the system, or mend the points.",
        scale=SCALES[scale],
    )
    return error("wrong-scale", message, (off_scale or errors)[0].where)


class _Table:
    """What every reading of a section has in common."""

    def __init__(self, section: Section, facts: Facts) -> None:
        self.section, self.layout, self.facts = section, section.layout, facts
        self.rows = [section.sheet.rows[index] for index in section.rows]
        self.roster = read_roster(section)
        self.unreadable: dict[tuple[int, int], Finding] = {}

    def readings(self, scale: int) -> Iterator[Mirror]:
        marked, rounds = self._grid(scale) if self.layout.is_grid else self._rounds()
        letters = {mark.colour for row in marked for _, mark, _, _ in row}
        colours = _COLOURS | (
            {"b": "w"} if letters & set("ncč") else {}
        )  # Blanc and noir, bílý and černý.
        points = [mark.points or 0 for row in marked for _, mark, _, _ in row]
        may_run = not self.layout.is_grid and len(self.layout.rounds[0].columns) > 1 and any(points)
        countings = [
            [self._line(index, row, scale, colours, running) for index, row in enumerate(marked)]
            for running in ((False, True) if may_run else (False,))
        ]
        for lines, numbering in product(countings, self.roster.numberings):
            yield Mirror(lines, numbering, rounds)

    def _line(
        self, index: int, marked: list[Marked], scale: int, colours: dict[str, str], running: bool
    ) -> Line:
        cells, before = [], 0
        for slot, mark, printed, column in marked:
            score = mark.score
            if mark.points is not None:
                score = _halves(mark.points - before, scale)
                before = mark.points if running else 0
            cells.append(
                Cell(
                    slot,
                    mark.opponent,
                    colours.get(mark.colour, ""),
                    score,
                    mark.kind,
                    printed,
                    column,
                )
            )
        total = self.roster.totals[index]
        where = partial(self.section.sheet.where, self.section.rows[index])
        return Line(self.roster.entrants[index], cells, total and total // scale, where)

    def _rounds(self) -> tuple[list[list[Marked]], dict[int, int | None]]:
        printed = [[printed_in(row, round_) for round_ in self.layout.rounds] for row in self.rows]
        most = (
            max(
                (len(round_marks(cell) or ()) for row in printed for cell in row if cell), default=1
            )
            or 1
        )
        marked: list[list[Marked]] = [[] for _ in self.rows]
        for index, row in enumerate(printed):
            for position, (cell, round_) in enumerate(zip(row, self.layout.rounds, strict=True)):
                marks = (
                    self._readable(round_marks(cell), cell, index, round_.columns[0])
                    if cell
                    else ()
                )
                for game, mark in enumerate(marks):
                    marked[index].append((position * most + game, mark, cell, round_.columns[0]))
        slots = range(most * len(self.layout.rounds))
        return marked, rounds_of_slots(
            self.facts, {slot: self.layout.rounds[slot // most].number for slot in slots}
        )

    def _grid(self, scale: int) -> tuple[list[list[Marked]], dict[int, int | None]]:
        marked: list[list[Marked]] = [[] for _ in self.rows]
        own = {
            (index, number)
            for numbering in self.roster.numberings
            for number, index in numbering.items()
        }
        for index, row in enumerate(self.rows):
            cycles: dict[int, int] = {}
            for round_ in self.layout.rounds:
                cell, column = printed_in(row, round_), round_.columns[0]
                if _is_diagonal(cell, (index, round_.number) in own):
                    continue
                for mark in self._readable(
                    grid_marks(cell, round_.number, scale), cell, index, column
                ):
                    cycle = cycles[round_.number] = cycles.get(round_.number, -1) + 1
                    marked[index].append((cycle, mark, cell, column))
        return marked, {}

    def _readable(
        self, marks: tuple[Mark, ...] | None, cell: str, index: int, column: int
    ) -> tuple[Mark, ...]:
        if marks is None and self.roster.entrants[index]:
            message = not_a_result(cell, "1" if self.layout.is_grid else "12w1")
            where = self.section.sheet.where(self.section.rows[index], column)
            self.unreadable[index, column] = error("bad-result", message, where)
        return marks or ()


def _halves(doubled: int, scale: int) -> int:
    score, rest = divmod(doubled, scale)
    return score if 0 <= score <= 2 and not rest else OFF_SCALE


def _is_diagonal(cell: str, may_be_own: bool) -> bool:
    """A dash on the diagonal is harmless to drop, since a forfeit shows in the winner's cell."""
    return not cell.strip("*＊×\\/■●#. ") or (may_be_own and not cell.strip("xX-—– "))
