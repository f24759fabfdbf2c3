"""Names all that a crosstable holds and the office did not read. A lost round is an error."""

from collections.abc import Collection, Iterator

from common.findings import Finding, Text, text
from common.spreadsheets.reading import Sheet, cell_at
from tournaments.formats.crosstable.grammar import is_game
from tournaments.formats.crosstable.tables import NUMBER_ROLES, SheetTable, parse_number
from tournaments.formats.shared.facts import find_labelled_values
from tournaments.formats.tables.column_preview import UNKNOWN_HEADERS
from tournaments.formats.tables.headers import round_number, round_part
from tournaments.formats.tables.titles import row_as_line
from tournaments.formats.tables.unread_notes import (
    column_label,
    name_unread_lines,
    unread_columns_note,
)
from tournaments.validation.contradictions import error, note


def unknown_headers_error(sheet: Sheet, row: int, column: int | None = None) -> Finding:
    message = text(
        "These look like results, but their headers are unknown. Map the columns on screen, "
        "or head them 姓名 (Name) and 第1轮 (R1), 第2轮 (R2) and so on."
    )
    return error(UNKNOWN_HEADERS, message, sheet.where(row, column))


def find_unread_columns(table: SheetTable) -> list[int]:
    """Returns the columns that hold something for a player, and are not read."""
    read = {column for role, column in table.layout.columns.items() if role != "federation"}
    for round_ in table.layout.rounds:
        read.update(round_.columns)
    if table.chinese_name_column is not None:
        read.add(table.chinese_name_column)
    filled: set[int] = set()
    for index in table.player_rows:
        filled.update(column for column, cell in enumerate(table.sheet.rows[index]) if cell)
    return sorted(filled - read)


def check_unread_games(table: SheetTable) -> Iterator[Finding]:
    """Yields an error for each unread column that is a round, such as 加赛, or a part of one."""
    for column in find_unread_columns(table):
        cells = {index: cell_at(table.sheet.rows[index], column) for index in table.player_rows}
        games = [index for index, cell in cells.items() if is_game(cell)]
        if len(games) > 1:
            yield unknown_headers_error(table.sheet, games[0], column)
        elif not table.is_mapped and _is_part_of_round(table, column, list(cells.values())):
            message = text(
                "This column belongs to a round, but its header is unknown or missing. Map the "
                "columns on screen, or head it as in the other rounds, such as 对手 or 积分."
            )
            yield error(UNKNOWN_HEADERS, message, table.sheet.where(table.header_rows[-1], column))


def _is_part_of_round(table: SheetTable, column: int, cells: list[str]) -> bool:
    headers = table.headers_over(column)
    if any(round_part(header) == "opponent" for header in headers):
        return True
    rounds = table.layout.rounds
    worded = {round_number(header) for header in headers if not header.isdigit()}
    if worded - {None} - {round_.number for round_ in rounds}:
        return True
    most_parts = max((len(round_.columns) for round_ in rounds), default=0)
    for round_ in rounds:
        lacks_part = round_.has_opponent_column and len(round_.columns) < most_parts
        if lacks_part and any(abs(column - own) == 1 for own in round_.columns):
            return True
    return _pairs_players_off(table, cells)


def _pairs_players_off(table: SheetTable, cells: list[str]) -> bool:
    """Returns whether most of a column's numbers name an opponent, who names the player back."""
    opponents = [parse_number(cell) for cell in cells]
    positions: list[int | None] = list(range(1, len(cells) + 1))
    for numbers in [positions, *(table.numbers(role) for role in NUMBER_ROLES)]:
        pairs = {(own, other) for own, other in zip(numbers, opponents, strict=True) if other}
        mirrored = [own for own, other in pairs if own and own != other and (other, own) in pairs]
        if len(mirrored) >= max(4, 0.8 * len(pairs)):
            return True
    return False


def note_unread_columns(table: SheetTable) -> Iterator[Finding]:
    labels = []
    for column in find_unread_columns(table):
        labels.append(column_label(column, " ".join(dict.fromkeys(table.headers_over(column)))))
    if labels:
        yield unread_columns_note(labels, table.sheet.where(table.header_row))


def note_unread_lines(table: SheetTable, used: Collection[Text]) -> Iterator[Finding]:
    """Names the titles and footers that gave no fact. `used` has the places of those that did."""
    sheet = table.sheet
    places: dict[str, Text] = {}
    for index in table.title_rows + table.footer_rows:
        row = sheet.rows[index]
        is_read = index in table.header_rows or sheet.where(index) in used
        if not is_read and not any(find_labelled_values(row)):
            places.setdefault(row_as_line(row, separator=", "), sheet.where(index))
    return name_unread_lines(places)


def note_unread_table(where: Text) -> Finding:
    return note("unread-table", text("No games were found here, so this was not read."), where)
