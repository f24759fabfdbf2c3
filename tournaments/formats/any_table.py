"""Hands sheets to the reader for their kind of table: a row for each game, or for each player."""

from collections.abc import Mapping

from common.findings import Refusal, errors_in
from common.spreadsheets.reading import Sheet
from tournaments.formats.crosstable.sections import read_sections
from tournaments.formats.game_list.mapping import maps_games, unknown_game_headers
from tournaments.formats.game_list.reading import read_game_lists
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import MAX_GAMES, too_big

MAX_RESULT_ROWS = MAX_GAMES + 10_000  # With room for the players and the titles.
MAX_RESULT_CELLS = 500_000


def read_tables(
    sheets: list[Sheet], system: str | None, columns: Mapping[int, str] | None
) -> list[Reading]:
    """Reads the sheets as lists of games if they hold one, and otherwise as crosstables."""
    check_table_size(sheets)
    if columns and not maps_games(columns):
        return read_sections(sheets, system, columns)
    readings = read_game_lists(sheets, system, columns) or read_sections(sheets, system, None)
    if all(errors_in(reading.findings) and not reading.report.players for reading in readings):
        unknown = [finding for finding in map(unknown_game_headers, sheets) if finding]
        if unknown:
            return [Reading(Report(), unknown)]
    return readings


def check_table_size(sheets: list[Sheet]) -> None:
    rows = [row for sheet in sheets for row in sheet.rows if any(row)]
    if len(rows) > MAX_RESULT_ROWS or sum(len(row) for row in rows) > MAX_RESULT_CELLS:
        raise Refusal(too_big())
