"""Finds the byes in a TRF or a crosstable, and checks those that a file states."""

from collections.abc import Iterator

from common.findings import Finding, text
from tournaments.byes import (
    FULL_POINT_BYE,
    Bye,
    bye_halves,
    find_total_fault,
    halves_of,
    join_byes,
    letter_for,
    total_of,
)
from tournaments.formats.shared.mirroring import WIN, ResultCell, ResultRow, ResultTable
from tournaments.formats.shared.scorecards import Scorecards
from tournaments.report import Report
from tournaments.validation.contradictions import MAX_ROUNDS, error, note

_FULL_POINT_ENDINGS = ("F", "FPB")


def fill_in_byes(report: Report, table: ResultTable) -> None:
    """Counts what a total has beyond the games as byes, if the player's free rounds allow it."""
    cards = Scorecards(report)
    for row in table.rows:
        entrant = row.entrant
        if entrant is None or entrant.byes is not None or entrant.bye_rounds:
            continue
        total = row.total
        if total is None:
            total = sum(max(cell.score or 0, 0) for cell in row.cells)
        extra_score = total - cards.total(entrant.no)
        free_rounds = len(table.rounds) - len(cards.games[entrant.no])
        if 0 < extra_score <= WIN * free_rounds:
            entrant.byes = extra_score / WIN
            played = {cards.column_rounds[column] for column in cards.games[entrant.no]}
            entrant.bye_rounds = join_byes(_find_byes(table, row, played, extra_score))


def _find_byes(
    table: ResultTable, row: ResultRow, played: set[int | None], extra_score: int
) -> list[Bye]:
    """Returns the byes that a row's cells show, unless they hold more than the total does."""
    cells: dict[int, ResultCell] = {}  # By round.
    for cell in row.cells:
        round_ = table.rounds.get(cell.slot)
        is_free = round_ not in played and _has_no_opponent(table, cell)
        if round_ and round_ <= MAX_ROUNDS and is_free and cell.score != 0:
            cells[round_] = cell
    scores = {round_: max(cell.score or 0, 0) for round_, cell in cells.items()}
    unclear = [round_ for round_, score in scores.items() if not score or len(scores) == 1]
    if len(unclear) == 1:  # The total shows what it was worth.
        others = sum(scores.values()) - scores[unclear[0]]
        scores[unclear[0]] = min(extra_score - others, WIN)
    byes = [
        Bye(round_, _letter(cells[round_], score)) for round_, score in scores.items() if score > 0
    ]
    return byes if halves_of(byes) <= extra_score else []


def _has_no_opponent(table: ResultTable, cell: ResultCell) -> bool:
    return cell.opponent is None or table.rows[table.numbering[cell.opponent]].entrant is None


def _letter(cell: ResultCell, score: int) -> str:
    if score == WIN and cell.printed.upper().endswith(_FULL_POINT_ENDINGS):
        return FULL_POINT_BYE
    return letter_for(score)


def fill_in_bye_totals(report: Report) -> None:
    """Gives a total to each entrant whose byes are given by their rounds alone."""
    for entrant in report.players:
        entrant.byes = entrant.byes or total_of(entrant.bye_rounds)


def check_byes(report: Report) -> Iterator[Finding]:
    """Checks stated rounds against their total and the games. The report has no other error."""
    counted = bye_halves(report)
    for entrant in report.players:
        if not entrant.bye_rounds:
            continue
        where = text("player %(no)s", no=entrant.no)
        fault = find_total_fault(entrant.byes, entrant.bye_rounds)
        if fault:
            yield error("wrong-byes", fault, where)
        elif counted[entrant.no] < WIN * (total_of(entrant.bye_rounds) or 0):
            message = text(
                "Of the byes “%(rounds)s”, one in a round with a game, or after the last round, "
                "does not count.",
                rounds=entrant.bye_rounds,
            )
            yield note("bye-not-counted", message, where)
