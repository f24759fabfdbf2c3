"""Checks a table of games against itself. No game appears twice in it, so nothing is mirrored."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product

from common.findings import Finding, text
from tournaments.formats.game_list.games import SeatResult
from tournaments.formats.game_list.sheet.grammar import bare_number
from tournaments.formats.shared.fields import doubled_points
from tournaments.validation.contradictions import error, note


def check_once_a_round(seat_results: list[SeatResult]) -> Iterator[Finding]:
    """Yields an error where a player has two opponents in a round, or an opponent and a bye."""
    firsts: dict[tuple[int, int], SeatResult] = {}  # By round and start number.
    for each in seat_results:
        if each.round is None:
            continue
        first = firsts.setdefault((each.round, each.no), each)
        if first.opponent != each.opponent or each.opponent == each.no:
            message = text(
                "%(name)s is in round %(round)s twice; see %(place)s. If these are two players, "
                "give each side a column of start numbers or clubs.",
                name=each.seat.block.player(each.seat.row, each.seat.side)[:40],
                round=each.round,
                place=first.seat.where(),
            )
            if first is not each:
                yield error("twice-in-round", message, each.seat.where())


def check_rounds(seat_results: list[SeatResult]) -> Iterator[Finding]:
    """Finds a sheet or a file that was left out."""
    rounds = sorted({each.round for each in seat_results if each.round})
    if rounds and rounds[0] > 1:
        message = text(
            "The results start at round %(round)s. Send all the rounds together.", round=rounds[0]
        )
        yield note("starts-late", message)
    has_headings = any(each.seat.block.round for each in seat_results)
    for earlier, later in pairwise(rounds):
        if later > earlier + 1:
            message = text(
                "Round %(round)s is missing. Send all the rounds together.", round=earlier + 1
            )
            finding = error if has_headings else note
            yield finding("missing-round", message)


def check_points(seat_results: list[SeatResult]) -> list[Finding]:
    """Notes where the points so far do not move by the results.

    They may be printed before or after the round, and on either scale. The best fit is taken.
    """
    turns: defaultdict[int, dict[int, list[SeatResult]]] = defaultdict(dict)  # By player and round.
    for each in seat_results:
        if each.round:
            turns[each.no].setdefault(each.round, []).append(each)
    attempts = []
    for is_after, scale in product((False, True), (1, 2)):
        attempts.append(
            [each for rounds in turns.values() for each in _misfits(rounds, is_after, scale)]
        )
    findings = []
    for each in min(attempts, key=len):
        message = text(
            "These points do not follow from the player's results, which are what counts. "
            "Check the result of this round and the one before."
        )
        findings.append(note("wrong-total", message, each.seat.where("points")))
    return findings


def _misfits(
    rounds: dict[int, list[SeatResult]], is_after: bool, scale: int
) -> Iterator[SeatResult]:
    """Yields a player's seat_results whose points are not those of the last, plus the result."""
    for round_, current in rounds.items():
        previous = rounds.get(round_ - 1)
        if not previous:
            continue
        before, now = (
            doubled_points(bare_number(turn[0].seat.cell("points"))) for turn in (previous, current)
        )
        scores = [each.score for each in (current if is_after else previous)]
        if before is None or now is None or None in scores:
            continue
        if now - before != scale * sum(filter(None, scores)):
            yield current[0]
