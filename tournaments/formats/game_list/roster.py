"""Says who each side of a game is: the start number or, without one, the name and club."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.reading import cell_at
from tournaments.formats.game_list.sheet.blocks import GameBlock
from tournaments.formats.game_list.sheet.grammar import bare_number
from tournaments.formats.game_list.sheet.headers import SIDE_ROLES
from tournaments.formats.game_list.sheet.printed_names import (
    PrintedName,
    are_start_numbers,
    split_names,
)
from tournaments.formats.shared.fields import PLAYER_FIELDS, parse_entrant
from tournaments.report import ReportEntrant
from tournaments.validation.contradictions import MAX_PLAYERS, error, note, too_big

# Without a start number, these tell namesakes apart.
_MARKS = ("id", "fide_id", "fmjd_id", "club", "birth_date")


class Seat(NamedTuple):
    """One side of a row."""

    block: GameBlock
    row: int
    side: str

    def cell(self, role: str) -> str:
        column = self.block.layout.columns.get(f"{self.side}_{role}")
        if column == self.block.chinese_name_columns[self.side]:
            return ""
        return cell_at(self.block.sheet.rows[self.row], column)

    def where(self, role: str = "name") -> Text:
        layout = self.block.layout
        column = layout.columns.get(f"{self.side}_{role}", layout.player_column(self.side))
        return self.block.sheet.where(self.row, column)


class GameRoster:
    """An event's entrants. Unless the file lists them, they are whoever the games name."""

    def __init__(self, listed: list[ReportEntrant]) -> None:
        self.entrants = list(listed)
        self.findings: defaultdict[Seat, list[Finding]] = defaultdict(list)
        self.numbers: dict[Seat, int] = {}  # Without the seats that have an error.
        self._is_closed = bool(listed)
        self._by_number = {entrant.no: entrant for entrant in listed}
        self._by_name: defaultdict[str, list[ReportEntrant]] = defaultdict(list)
        for entrant in listed:
            self._by_name[entrant.name].append(entrant)
        self._last_number = 0

    def identify(self, seats: Iterable[Seat]) -> None:
        printed = {seat: seat.block.player(seat.row, seat.side) for seat in seats}
        names = split_names(set(printed.values()) - set(self._by_name))
        has_numbers = are_start_numbers(names.values())
        details = {
            seat: self._read_details(seat, names.get(cell, PrintedName(cell)), has_numbers)
            for seat, cell in printed.items()
        }
        # Numbered seats come first, so that a number given here is never one of the file's.
        for seat in sorted(details, key=lambda seat: "no" not in details[seat]):
            values = details[seat]
            try:
                entrant = self._find_by_number(values) if "no" in values else self._find(values)
            except Refusal as refusal:
                self.findings[seat].append(error("bad-value", refusal.message, seat.where()))
                continue
            self.numbers[seat] = entrant.no
            self._add_details(entrant, values, seat)
            if len(self.entrants) > MAX_PLAYERS:
                raise Refusal(too_big())
        for seat, no in self.numbers.items():
            entrant = self._by_number[no]
            entrant.name = seat.block.chinese_name(seat.row, seat.side) or entrant.name

    def _read_details(self, seat: Seat, printed: PrintedName, has_number: bool) -> dict[str, Any]:
        """Returns a seat's fields. `has_number` says that the figures by its name are one."""
        cells = {role: seat.cell(role) for role in SIDE_ROLES if role in PLAYER_FIELDS}
        cells = {role: cell for role, cell in cells.items() if cell}
        cells["no"] = bare_number(seat.cell("no")) or (printed.figures if has_number else "")
        cells["name"] = printed.name
        cells.setdefault("club", printed.club)
        if re.fullmatch(r"-?[0-9]+(\.0+)?", printed.name):
            cells |= {"no": printed.name, "name": ""}
        if printed.figures not in ("", cells["no"]):
            message = text("The figures beside this name were not read.")
            self.findings[seat].append(note("unread-figures", message, seat.where()))
        parsed = parse_entrant(cells, PLAYER_FIELDS, seat.where)
        self.findings[seat] += parsed.findings
        return parsed.values

    def _find_by_number(self, values: dict[str, Any]) -> ReportEntrant:
        no, name = values["no"], values["name"]
        entrant = self._by_number.get(no)
        if entrant is None:
            if self._is_closed or not name:
                raise Refusal(text("No player has the start number %(no)s.", no=no))
            return self._add(no, name)
        if name and name != entrant.name:
            message = text(
                "Start number %(no)s is %(first)s elsewhere, but %(second)s here. Fix one.",
                no=no,
                first=entrant.name[:40],
                second=name[:40],
            )
            raise Refusal(message)
        return entrant

    def _find(self, values: dict[str, Any]) -> ReportEntrant:
        namesakes = self._by_name[values["name"]]
        if self._is_closed and len(namesakes) == 1:
            return namesakes[0]
        fitting = [entrant for entrant in namesakes if not _differs(entrant, values)]
        if len(fitting) == 1:
            return fitting[0]
        if fitting or self._is_closed:
            message = text("This is not the name of exactly one player. Write the start number.")
            raise Refusal(message)
        return self._add(self._last_number + 1, values["name"])

    def _add(self, no: int, name: str) -> ReportEntrant:
        entrant = ReportEntrant(no=no, name=name)
        self.entrants.append(entrant)
        self._by_number[no] = entrant
        self._by_name[name].append(entrant)
        self._last_number = max(self._last_number, no)
        return entrant

    def _add_details(self, entrant: ReportEntrant, values: dict[str, Any], seat: Seat) -> None:
        for field, value in values.items():
            known = getattr(entrant, field)
            if not value or known == value:
                continue
            if not known:
                setattr(entrant, field, value)
                continue
            message = text(
                "This player has “%(first)s” elsewhere, but “%(second)s” here.",
                first=str(known)[:40],
                second=str(value)[:40],
            )
            finding = error if field.endswith("id") else note
            self.findings[seat].append(finding("details-differ", message, seat.where(field)))


def _differs(entrant: ReportEntrant, values: dict[str, Any]) -> bool:
    for field in _MARKS:
        known = getattr(entrant, field)
        if known and values.get(field) and known != values[field]:
            return True
    return False
