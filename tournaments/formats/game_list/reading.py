"""Reads tables with a row for each game, and any list of players and facts beside them."""

import re
from collections.abc import Iterator
from functools import partial

from common.findings import Finding, Refusal, text
from common.spreadsheets.cells import parse_integer, tidy_name
from common.spreadsheets.headers import Aliases, Table, find_table
from common.spreadsheets.reading import Sheet
from rating_engine import RULEBOOKS
from tournaments.formats.game_list.grammar import parse_result
from tournaments.formats.shared.facts import (
    LABELS,
    EventFact,
    EventFacts,
    find_labelled_values,
    parse_facts,
)
from tournaments.formats.shared.fields import (
    GAME_FIELDS,
    PLAYER_FIELDS,
    ParsedFields,
    Parser,
    drop_blanks,
    is_bye,
    parse_cells,
    player_parsers,
)
from tournaments.formats.shared.headers import GAME_HEADERS, PLAYER_HEADERS, round_number
from tournaments.formats.shared.messages import needs_start_number
from tournaments.report import Reading, ReportEntrant, ReportGame
from tournaments.validation.contradictions import error

MAX_LABEL_ROWS = 200  # How far to look for facts in a sheet without a table.

_EVENT_COLUMNS = Aliases({"item": ["栏目"], "value": ["内容"]})
_GAME_COLUMNS = Aliases(GAME_HEADERS)
_PLAYER_COLUMNS = Aliases({field: PLAYER_HEADERS[field] for field in PLAYER_FIELDS})
_REQUIRED_GAME_FIELDS = ("white", "black", "outcome")


def read_game_list(sheets: list[Sheet], system: str | None) -> Reading | None:
    """Returns the event, or None if no sheet has a row for each game.

    Without a sheet of players, the games may name them.
    """
    game_tables = []
    other_sheets = []
    for sheet in sheets:
        table = find_table(sheet, _GAME_COLUMNS, _REQUIRED_GAME_FIELDS)
        if table:
            game_tables.append(table)
        else:
            other_sheets.append(sheet)
    if not game_tables:
        return None
    found = (find_table(sheet, _PLAYER_COLUMNS, ("no", "name")) for sheet in other_sheets)
    player_tables = [table for table in found if table]

    reading = parse_facts(_find_facts(sheets, game_tables + player_tables), severity="error")
    reading.is_whole = reading.report.level is not None
    for table in player_tables:
        _add_players(reading, table)
    games = _GameListReader(
        reading, system=reading.report.system or system, has_player_list=bool(player_tables)
    )
    for table in game_tables:
        games.add_games(table)
    return reading


def _find_facts(sheets: list[Sheet], tables: list[Table]) -> EventFacts:
    """Returns the facts in the template's first sheet, or in labelled lines over the tables."""
    facts = {}
    for sheet in sheets:
        items = find_table(sheet, _EVENT_COLUMNS, ("item", "value"))
        if items:
            for index, cells in items.records():
                field = LABELS.field(cells["item"])
                if field:
                    facts[field] = EventFact(cells["value"], items.where(index, "value"))
            continue
        end = next((table.header for table in tables if table.sheet is sheet), MAX_LABEL_ROWS)
        for index, row in enumerate(sheet.rows[:end]):
            for found in find_labelled_values(row):
                facts[found.field] = EventFact(found.value, sheet.where(index, found.column))
    return facts


def _bad_values(parsed: ParsedFields, table: Table, row: int) -> Iterator[Finding]:
    for field, cause in parsed.faults.items():
        yield error("bad-value", cause, table.where(row, field))


def _add_players(reading: Reading, table: Table) -> None:
    records = dict(table.records())
    parsers = player_parsers(
        birth_dates=[cells.get("birth_date", "") for cells in records.values()]
    )
    for row, cells in records.items():
        filled = drop_blanks(cells)
        parsed = parse_cells(filled, parsers)
        reading.findings += _bad_values(parsed, table, row)
        values = parsed.values
        if "no" in values and len(values) > 1:  # A number alone is an unused row.
            values.setdefault("name", "")
            reading.report.players.append(ReportEntrant(**values))
        elif values and "no" not in filled:
            reading.findings.append(error("no-number", needs_start_number(), table.where(row)))


def _parse_round(cell: str) -> int:
    """Reads `3`, or a round's name such as `第3轮`."""
    has_words = re.search("[^-0-9.,]", cell)
    number = round_number(cell) if has_words else None
    return number or parse_integer(cell)


def _is_bye_row(cells: dict[str, str]) -> bool:
    return any(is_bye(cells[side]) or cells[side] == "0" for side in ("white", "black"))


class _GameListReader:
    """Adds games to a reading. Without a list of players, it adds those whom the games name."""

    def __init__(self, reading: Reading, system: str | None, has_player_list: bool) -> None:
        self.report = reading.report
        self.findings = reading.findings
        self.has_player_list = has_player_list
        self.start_numbers = {player.no for player in self.report.players}
        self.numbers_by_name: dict[str, list[int]] = {}
        for player in self.report.players:
            self.numbers_by_name.setdefault(player.name, []).append(player.no)
        one_is_a_draw = system not in RULEBOOKS or RULEBOOKS[system].points_for_win == 2
        self.parsers: dict[str, Parser] = {
            **GAME_FIELDS,
            "round": _parse_round,
            "white": self._parse_player,
            "black": self._parse_player,
            "outcome": partial(parse_result, one_is_a_draw=one_is_a_draw),
        }

    def add_games(self, table: Table) -> None:
        records = {row: cells for row, cells in table.records() if any(cells.values())}
        has_rounds = any(cells.get("round") for cells in records.values())
        needs_round = has_rounds and self.report.format != "round-robin"
        for row, cells in records.items():
            if _is_bye_row(cells):
                continue
            self._add_game(table, row, cells)
            if needs_round and not cells["round"]:
                where = table.where(row, "round")
                self.findings.append(error("missing-value", text("This is needed."), where))

    def _add_game(self, table: Table, row: int, cells: dict[str, str]) -> None:
        parsed = parse_cells(cells, self.parsers)
        self.findings += _bad_values(parsed, table, row)
        for field in _REQUIRED_GAME_FIELDS:
            if not cells[field]:
                message = text("This is needed. For a bye, write 轮空 or BYE as the opponent.")
                self.findings.append(error("missing-value", message, table.where(row, field)))
        values = parsed.values
        if not all(field in values for field in _REQUIRED_GAME_FIELDS):
            return
        result = values["outcome"]
        game = ReportGame(
            round=values.get("round"),
            white=values["white"],
            black=values["black"],
            outcome=result.outcome,
            played=result.played and values.get("played", True),
            rated=values.get("rated", True),
        )
        self.report.games.append(game)

    def _parse_player(self, cell: str) -> int:
        """Returns the start number, given it or a name that only one player has."""
        name = tidy_name(cell)
        if re.fullmatch(r"[0-9]+(\.0+)?", name):
            no = parse_integer(name)
            if no not in self.start_numbers:
                raise Refusal(text("No player has the start number %(no)s.", no=no))
            return no
        if not self.has_player_list and name not in self.numbers_by_name:
            no = len(self.numbers_by_name) + 1
            self.numbers_by_name[name] = [no]
            self.report.players.append(ReportEntrant(no=no, name=name))
        numbers = self.numbers_by_name.get(name, [])
        if len(numbers) != 1:
            message = text("This is not the name of exactly one player. Write the start number.")
            raise Refusal(message)
        return numbers[0]
