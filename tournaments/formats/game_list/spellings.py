"""Finds one player read as two, after a slip in one round. The two then never share a round."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from common.findings import Finding, text
from players.names import sounds, spelling_key
from tournaments.formats.game_list.games import SeatResult
from tournaments.report import ReportEntrant
from tournaments.validation.contradictions import error, note

MAX_NAMES_COMPARED = 50  # With each name, among those that share a key.


class SplitPlayers:
    """The checks for a table that has no list of players beside it."""

    def __init__(self, entrants: list[ReportEntrant], seat_results: list[SeatResult]) -> None:
        self.entrants = {entrant.no: entrant for entrant in entrants}
        self.all_rounds = {each.round for each in seat_results}
        self.rounds: defaultdict[int, set[int | None]] = defaultdict(set)  # By start number.
        self.firsts: dict[int, SeatResult] = {}
        for each in seat_results:
            self.rounds[each.no].add(each.round)
            self.firsts.setdefault(each.no, each)

    def check(self) -> list[Finding]:
        errors = list(self._check_namesakes()) or list(self._check_like_names())
        return errors or list(self._check_stand_ins())

    def _check_namesakes(self) -> Iterator[Finding]:
        """Finds a mistyped number or club."""
        names = {no: re.sub(r" ?[(\[].*", "", self.entrants[no].name) for no in self.firsts}
        in_round = Counter((names[no], round_) for no in names for round_ in self.rounds[no])
        first_with_name: dict[str, int] = {}
        for no, name in names.items():
            other = first_with_name.setdefault(name, no)
            if other != no and all(in_round[name, round_] == 1 for round_ in self.rounds[no]):
                message = text(
                    "%(name)s is written with another number or club at %(place)s, but the two are "
                    "never in one round. Write one player alike, or add a bye to show two.",
                    name=name[:40],
                    place=self.firsts[other].seat.where(),
                )
                yield error("split-player", message, self.firsts[no].seat.where())

    def _check_like_names(self) -> Iterator[Finding]:
        """Finds a name that differs from another by a character, or not at all in sound."""
        by_key: defaultdict[str, list[int]] = defaultdict(list)
        for no in self._unnumbered_absentees():
            keys = _near_keys(self.entrants[no].name)
            alike = {other for key in keys for other in by_key[key][:MAX_NAMES_COMPARED]}
            apart = [other for other in alike if self._may_be_one(no, other)]
            if apart:
                message = text(
                    "%(name)s and %(other)s at %(place)s are never in one round. If they are one "
                    "player, write the name alike. If not, add start numbers or a bye.",
                    name=self.entrants[no].name[:40],
                    other=self.entrants[min(apart)].name[:40],
                    place=self.firsts[min(apart)].seat.where(),
                )
                yield error("mistyped-name", message, self.firsts[no].seat.where())
            for key in keys:
                by_key[key].append(no)

    def _may_be_one(self, no: int, other: int) -> bool:
        clubs = {self.entrants[no].club, self.entrants[other].club} - {None, ""}
        return len(clubs) < 2 and self.rounds[no].isdisjoint(self.rounds[other])

    def _check_stand_ins(self) -> Iterator[Finding]:
        """Notes a name that is in just the one round that an unlike name lacks."""
        if len(self.all_rounds) < 3:
            return
        absentees = {}  # By the one round that they missed.
        for no, rounds in self.rounds.items():
            missed = self.all_rounds - rounds
            if len(missed) == 1:
                absentees[missed.pop()] = self.entrants[no].name
        for no in self._unnumbered_absentees():
            first = self.firsts[no]
            if len(self.rounds[no]) == 1 and first.round in absentees:
                message = text(
                    "This player is only in the round that %(name)s missed. Is the name mistyped?",
                    name=absentees[first.round],
                )
                yield note("mistyped-name", message, first.seat.where())

    def _unnumbered_absentees(self) -> list[int]:
        """Returns those who missed a round, and whom the file gives no number."""
        return [
            no
            for no, first in self.firsts.items()
            if self.rounds[no] != self.all_rounds
            and not first.seat.cell("no")
            and not self.entrants[no].id
        ]


def _near_keys(name: str) -> set[str]:
    """Returns keys of which two names share one if a slip could turn one into the other."""
    letters = spelling_key(name[:100])
    shortened = {letters[:place] + letters[place + 1 :] for place in range(len(letters))}
    return {letters, "".join(sorted(letters)), *sounds(name[:100]), *shortened} - {""}
