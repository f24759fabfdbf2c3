"""Tables with a row a game, as in the office's template, beside a list of players and the event's facts."""

import re
from collections.abc import Iterator
from typing import Any

from common.findings import Finding, Refusal, text
from common.spreadsheets.cells import date_order, is_blank, narrow, parse_integer, tidy_name
from common.spreadsheets.headers import Aliases, Table, find_table
from common.spreadsheets.reading import Sheet
from rating_engine import RULEBOOKS
from tournaments.formats.crosstable.layout import HEADERS, round_number
from tournaments.formats.crosstable.marks import not_a_result
from tournaments.formats.shared.facts import LABELS, Fact, labelled, report_of
from tournaments.formats.shared.fields import (
    GAME_FIELDS,
    PLAYER_FIELDS,
    is_bye,
    parse_cells,
    player_fields,
)
from tournaments.report import Reading, Report, ReportEntrant, ReportGame
from tournaments.validation.contradictions import error

# The first two names of each field are the ones that the office writes.
GAME_HEADERS = {
    "round": ["轮次", "Round", "轮", "Rd"],
    "white": ["白方编号", "White", "白方", "先手", "White no"],
    "black": ["黑方编号", "Black", "黑方", "后手", "Black no"],
    "outcome": ["结果", "Result", "赛果", "成绩", "比分"],
    "played": ["实际对局", "Played"],
    "rated": ["计算等级分", "Rated"],
}
_EVENT_COLUMNS = Aliases({"item": ["栏目"], "value": ["内容"]})
_GAME_COLUMNS = Aliases(GAME_HEADERS)
_PLAYER_COLUMNS = Aliases({field: HEADERS[field] for field in PLAYER_FIELDS})
_RESULTS = {
    **dict.fromkeys(("1-0", "2-0"), "white"),
    **dict.fromkeys(("½-½", "0.5-0.5", "0,5-0,5", "1/2-1/2", "½", "=", "=-="), "draw"),
    **dict.fromkeys(("0-1", "0-2"), "black"),
    "0-0": "none",
}
_FORFEITS = {
    "+-": "white",
    "+--": "white",
    "-+": "black",
    "--+": "black",
    "--": "none",
    "---": "none",
}


def read_game_list(sheets: list[Sheet], system: str | None) -> Reading | None:
    """None if no sheet has a row a game. Without a sheet of players, the games may name them."""
    tables = [find_table(sheet, _GAME_COLUMNS, ("white", "black", "outcome")) for sheet in sheets]
    if not any(tables):
        return None
    others = [sheet for sheet, table in zip(sheets, tables, strict=True) if not table]
    lists = [find_table(sheet, _PLAYER_COLUMNS, ("no", "name")) for sheet in others]
    report, findings = report_of(
        dict(_facts(sheets, [*filter(None, tables), *filter(None, lists)])), "error"
    )
    for table in filter(None, lists):
        report.players += _players(table, findings)
    games = _Games(report, findings, report.system or system, has_players=any(lists))
    for table in filter(None, tables):
        games.read(table)
    return Reading(report, findings, is_whole=report.level is not None)


def _facts(sheets: list[Sheet], tables: list[Table]) -> Iterator[tuple[str, Fact]]:
    ends = {id(table.sheet): table.header for table in tables}
    for sheet in sheets:
        if items := find_table(sheet, _EVENT_COLUMNS, ("item", "value")):
            for index, cells in items.records():
                if field := LABELS.field(cells["item"]):
                    yield field, Fact(cells["value"], items.where(index, "value"))
            continue
        for index, row in enumerate(sheet.rows[: ends.get(id(sheet), 200)]):
            for field, value, column in labelled(row):
                yield field, Fact(value, sheet.where(index, column))


def _players(table: Table, findings: list[Finding]) -> Iterator[ReportEntrant]:
    records = list(table.records())
    parsers = player_fields(date_order(cells.get("birth_date", "") for _, cells in records))
    for row, cells in records:
        given = {
            field: cell for field, cell in cells.items() if field == "name" or not is_blank(cell)
        }
        values, faults = parse_cells(given, parsers)
        findings += [
            error("bad-value", fault.message, table.where(row, field))
            for field, fault in faults.items()
        ]
        if "no" in values and len(values) > 1:
            yield ReportEntrant(name=values.pop("name", ""), **values)
        elif "no" not in given and values:
            findings.append(
                error(
                    "no-number",
                    text("Each player needs a start number of his own."),
                    table.where(row),
                )
            )


class _Games:
    def __init__(
        self, report: Report, findings: list[Finding], system: str | None, has_players: bool
    ) -> None:
        self.report, self.findings, self.has_players = report, findings, has_players
        self.numbers = {player.no for player in report.players}
        self.named: dict[str, list[int]] = {}
        for player in report.players:
            self.named.setdefault(player.name, []).append(player.no)
        self.one_is_a_draw = system not in RULEBOOKS or RULEBOOKS[system].points_for_win == 2
        self.parsers = GAME_FIELDS | {
            "round": lambda cell: (
                (re.search("[^-0-9.,]", cell) and round_number(cell)) or parse_integer(cell)
            ),
            "white": self.player,
            "black": self.player,
            "outcome": self.result,
        }

    def read(self, table: Table) -> None:
        records = [(row, cells) for row, cells in table.records() if any(cells.values())]
        has_rounds = any(cells.get("round") for _, cells in records)
        for row, cells in records:
            if (
                is_bye(cells["white"])
                or is_bye(cells["black"])
                or "0" in (cells["white"], cells["black"])
            ):
                continue
            values, faults = parse_cells(cells, self.parsers)
            for field, fault in faults.items():
                self.findings.append(error("bad-value", fault.message, table.where(row, field)))
            needed = ("white", "black", "outcome")
            for field in (field for field in needed if not cells[field]):
                message = text("This is needed. For a bye, write 轮空 or BYE as the opponent.")
                self.findings.append(error("missing-value", message, table.where(row, field)))
            if has_rounds and not cells["round"] and self.report.format != "round-robin":
                self.findings.append(
                    error("missing-value", text("This is needed."), table.where(row, "round"))
                )
            if all(field in values for field in needed):
                values["outcome"], played = values["outcome"]
                self.report.games.append(
                    ReportGame(**values | {"played": values.get("played", True) and played})
                )

    def player(self, cell: str) -> int:
        """A start number, or a name that only one player has."""
        name = tidy_name(cell)
        if re.fullmatch(r"[0-9]+(\.0+)?", name):
            if (no := parse_integer(name)) not in self.numbers:
                raise Refusal(text("No player has the start number %(no)s.", no=no))
            return no
        if not self.has_players and name not in self.named:
            self.named[name] = [len(self.named) + 1]
            self.report.players.append(ReportEntrant(no=len(self.named), name=name))
        if len(self.named.get(name, ())) != 1:
            raise Refusal(
                text("This is not the name of exactly one player. Write the start number.")
            )
        return self.named[name][0]

    def result(self, cell: str) -> tuple[Any, bool]:
        """The outcome, and whether it was played."""
        plain, forfeit = re.subn(
            r"\(?(弃权?|ff?|k)\)?$", "", narrow(cell).casefold().replace(" ", "")
        )
        plain = re.sub("[:比]", "-", plain).replace("+/-", "+-").replace("-/+", "-+")
        if plain in _FORFEITS:
            return _FORFEITS[plain], False
        outcome = "draw" if plain == "1-1" and self.one_is_a_draw else _RESULTS.get(plain)
        try:
            outcome = outcome or GAME_FIELDS["outcome"](cell)
        except Refusal as cause:
            raise Refusal(not_a_result(cell, "1-0")) from cause
        return outcome, outcome != "none" and not forfeit
