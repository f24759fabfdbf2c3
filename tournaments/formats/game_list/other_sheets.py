"""Reads the sheets beside the games: the event's facts, and the list of players."""

from common.findings import Finding, text
from common.spreadsheets.headers import Aliases, Table, find_table
from common.spreadsheets.reading import Sheet
from tournaments.formats.shared.facts import LABELS, EventFact, EventFacts, labelled_facts
from tournaments.formats.shared.fields import (
    PLAYER_FIELDS,
    drop_blanks,
    parse_cells,
    player_parsers,
)
from tournaments.formats.shared.messages import needs_start_number
from tournaments.formats.shared.start_numbers import StartNumbers
from tournaments.formats.tables.headers import PLAYER_HEADERS
from tournaments.formats.tables.unread_notes import unread_columns_note
from tournaments.report import Reading, Report, ReportEntrant
from tournaments.validation.contradictions import error, note

MAX_LABEL_ROWS = 200  # How far to look for facts in a sheet without a table.

_EVENT_COLUMNS = Aliases({"item": ["栏目"], "value": ["内容"]})
_PLAYER_COLUMNS = Aliases({field: PLAYER_HEADERS[field] for field in PLAYER_FIELDS})


class OtherSheets:
    """What a workbook's sheets without games say."""

    def __init__(self, sheets: list[Sheet]) -> None:
        self.facts: EventFacts = {}
        self.is_template = False
        self.player_tables: list[Table] = []
        self._unused: list[str] = []
        for sheet in sheets:
            items = find_table(sheet, _EVENT_COLUMNS, ("item", "value"))
            if items:
                self._read_items(items)
            else:
                self._read_sheet(sheet)

    def read_players(self) -> Reading:
        """Returns a report with only the listed players, and the findings on these sheets."""
        reading = Reading(Report())
        seen = StartNumbers()
        for table in self.player_tables:
            _add_players(reading, table, seen)
        if self._unused:
            reading.findings.append(unused_sheets(self._unused))
        return reading

    def _read_items(self, items: Table) -> None:
        self.is_template = True
        for index, cells in items.records():
            field = LABELS.field(cells["item"])
            if field:
                self.facts[field] = EventFact(cells["value"], items.where(index, "value"))

    def _read_sheet(self, sheet: Sheet) -> None:
        players = find_table(sheet, _PLAYER_COLUMNS, ("no", "name"))
        end = players.header if players else min(len(sheet.rows), MAX_LABEL_ROWS)
        facts = labelled_facts(sheet, range(end))
        self.facts |= facts
        if players:
            self.player_tables.append(players)
        elif not facts:
            self._unused.append(sheet.name)


def unused_sheets(names: list[str]) -> Finding:
    sheets = ", ".join(dict.fromkeys(names))
    return note("unread-sheets", text("These sheets were not read: %(sheets)s.", sheets=sheets))


def _add_players(reading: Reading, table: Table, seen: StartNumbers) -> None:
    records = dict(table.records())
    parsers = player_parsers(
        birth_dates=[cells.get("birth_date", "") for cells in records.values()]
    )
    for row, cells in records.items():
        filled = drop_blanks(cells)
        parsed = parse_cells(filled, parsers)
        for field, cause in parsed.faults.items():
            reading.findings.append(error("bad-value", cause, table.where(row, field)))
        values = parsed.values
        if "no" in values and len(values) > 1:  # A number alone is an unused row.
            values.setdefault("name", "")
            reading.findings += seen.add(values["no"], table.where(row, "no"))
            reading.report.players.append(ReportEntrant(**values))
        elif values and "no" not in filled:
            reading.findings.append(error("no-number", needs_start_number(), table.where(row)))
    if table.unknown_headers:
        where = table.where(table.header)
        reading.findings.append(unread_columns_note(table.unknown_headers, where))
