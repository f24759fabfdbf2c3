"""An entrant's byes: how their rounds are written, and which of them count.

`byes` is the total. `bye_rounds` gives the rounds of all or some of them, as in `1U 4H`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from common.findings import Refusal, Text, text
from common.spreadsheets.cells import to_half_width
from tournaments.report import Report, ReportEntrant

# The letters are a TRF's.
PAIRING_BYE = "U"
FULL_POINT_BYE = "F"
HALF_POINT_BYE = "H"

_BYE = re.compile(r"(?P<round>[1-9][0-9]?|100)(?P<letter>[UFH]?)")


class Bye(NamedTuple):
    """A bye that scored."""

    round: int
    letter: str

    @property
    def halves(self) -> int:
        return 1 if self.letter == HALF_POINT_BYE else 2


class CountedByes(NamedTuple):
    """The byes that are part of an entrant's points."""

    with_round: list[Bye]
    other_halves: int  # From byes whose rounds are not known.

    @property
    def halves(self) -> int:
        return halves_of(self.with_round) + self.other_halves


def letter_for(halves: int) -> str:
    """Returns the letter of a bye of which only the worth is known."""
    return HALF_POINT_BYE if halves == 1 else PAIRING_BYE


def halves_of(byes: Iterable[Bye]) -> int:
    return sum(bye.halves for bye in byes)


def split_byes(bye_rounds: str | None) -> list[Bye]:
    """Returns the byes in text such as `1U 4H`. A round alone is a pairing bye."""
    byes: dict[int, Bye] = {}
    for word in re.findall(r"[^\s,;、]+", to_half_width(bye_rounds or "").upper()):
        found = _BYE.fullmatch(word)
        if not found or int(found["round"]) in byes:
            message = text(
                "“%(value)s” does not give the rounds of byes. Write each round once, with U for "
                "a win or H for a draw, as in “1U 4H”.",
                value=(bye_rounds or "")[:40],
            )
            raise Refusal(message)
        bye = Bye(int(found["round"]), found["letter"] or PAIRING_BYE)
        byes[bye.round] = bye
    return list(byes.values())


def join_byes(byes: Iterable[Bye]) -> str | None:
    """Returns the byes as text, with one for each round."""
    letters = {bye.round: bye.letter for bye in byes}
    return " ".join(f"{round_}{letters[round_]}" for round_ in sorted(letters)) or None


def parse_bye_rounds(cell: str) -> str | None:
    return join_byes(split_byes(cell))


def total_of(bye_rounds: str | None) -> float | None:
    """Returns what the byes in these rounds add up to, counted in wins."""
    return halves_of(split_byes(bye_rounds)) / 2 or None


def find_total_fault(byes: float | None, bye_rounds: str | None) -> Text | None:
    """Returns the cause, if the rounds hold more than the total."""
    if (total_of(bye_rounds) or 0) <= (byes or 0):
        return None
    return text(
        "The byes “%(rounds)s” add up to more than the total of byes. Fix one or the other.",
        rounds=bye_rounds,
    )


def count_byes(report: Report) -> dict[int, CountedByes]:
    """Returns the byes that count, by start number. A game in a bye's place cancels it."""
    with_byes = [entrant for entrant in report.players if entrant.byes]
    if not with_byes:
        return {}
    by_round = all(game.round for game in report.games)
    # Without rounds, each game stands for one.
    busy_rounds: defaultdict[int, set[int]] = defaultdict(set)
    for game in report.games:
        for no in (game.white, game.black):
            busy_rounds[no].add(game.round if by_round and game.round else len(busy_rounds[no]) + 1)
    last_round = max((max(busy) for busy in busy_rounds.values()), default=0)
    every_round = set(range(1, max(last_round, report.rounds or 0) + 1))
    return {
        entrant.no: _count_for(entrant, every_round - busy_rounds[entrant.no], by_round)
        for entrant in with_byes
    }


def _count_for(entrant: ReportEntrant, free_rounds: set[int], by_round: bool) -> CountedByes:
    stated = split_byes(entrant.bye_rounds) if by_round else []
    with_round = [bye for bye in stated if bye.round in free_rounds]
    other_halves = round(2 * (entrant.byes or 0)) - halves_of(stated)
    room = 2 * (len(free_rounds) - len(with_round))
    return CountedByes(with_round, max(min(other_halves, room), 0))


def bye_halves(report: Report) -> dict[int, int]:
    """Returns the half points from byes, by start number."""
    return {no: counted.halves for no, counted in count_byes(report).items()}


def with_uncounted_byes(report: Report) -> list[ReportEntrant]:
    """Returns the entrants who have a bye that is no part of their points."""
    counted = bye_halves(report)
    return [each for each in report.players if each.byes and counted[each.no] < 2 * each.byes]
