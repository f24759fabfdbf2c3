"""Names whatever a table of games holds that was not read, or that leaves it unclear."""

from collections.abc import Iterator

from common.findings import Finding, Text, text
from common.spreadsheets.reading import cell_at
from tournaments.formats.game_list.sheet.blocks import GameBlock, is_footer
from tournaments.formats.game_list.sheet.grammar import holds_result
from tournaments.formats.game_list.sheet.headers import SIDES
from tournaments.formats.shared.facts import find_labelled_values
from tournaments.formats.tables.titles import row_as_line
from tournaments.formats.tables.unread_notes import (
    column_label,
    name_unread_lines,
    unread_columns_note,
)
from tournaments.validation.contradictions import error, note


def check_copies(copies: list[GameBlock]) -> Iterator[Finding]:
    for block in copies:
        message = text("Round %(round)s is given twice. Remove the copy.", round=block.round)
        yield error("doubled-round", message, block.where(block.rows[0]))


def check_layouts(blocks: list[GameBlock]) -> Iterator[Finding]:
    for block in blocks:
        layout = block.layout
        for first, second in layout.doubled:
            message = text(
                "The columns “%(first)s” and “%(second)s” mean the same. Remove or rename one.",
                first=column_label(first, cell_at(layout.headers, first)),
                second=column_label(second, cell_at(layout.headers, second)),
            )
            yield error("doubled-column", message, block.sheet.where(block.header_row, second))
        for row in block.rows:
            # An unquoted separator shifts every cell after it.
            if any(block.sheet.rows[row][len(layout.headers) :]):
                used = layout.result_columns(block.sheet.rows[row])
                if len(block.sheet.rows[row]) > max(used) + 1:
                    message = text(
                        "This row has more cells than the header. "
                        "Quote any cell that holds the separator."
                    )
                    yield error("overlong-row", message, block.where(row))
        yield from _check_black_first(block)


def _check_black_first(block: GameBlock) -> Iterator[Finding]:
    """With Black on the left, `1-0` may be a win for White or for the left."""
    layout = block.layout
    white, black = (layout.player_column(side) or 0 for side in SIDES)
    results = [layout.result(block.sheet.rows[row]) for row in block.rows]
    if white < black or "outcome" not in layout.columns or not any(map(holds_result, results)):
        return
    where = block.where(block.header_row, "outcome")
    if black < layout.result_column < white:
        message = text(
            "Black stands before White, so it is unclear who won a 1-0. "
            "Put White first, or write 白胜 and 黑胜."
        )
        yield error("black-first", message, where)
    else:
        message = text("Black stands before White. A 1-0 was read as a win for White.")
        yield note("black-first", message, where)


def unused_columns(blocks: list[GameBlock]) -> Iterator[Finding]:
    labels: dict[str, Text] = {}
    for block in blocks:
        for index in block.rows:
            for column in _unused_cells(block, index):
                label = column_label(column, cell_at(block.layout.headers, column))
                labels.setdefault(label, block.where(block.header_row))
    if labels:
        yield unread_columns_note(sorted(labels), next(iter(labels.values())))


def _unused_cells(block: GameBlock, index: int) -> list[int]:
    row = block.sheet.rows[index]
    used = {*block.layout.columns.values(), *block.layout.result_columns(row)}
    for side in SIDES:
        column = block.chinese_name_columns[side]
        if column is not None:
            used = used | {column} if block.chinese_name(index, side) else used - {column}
    return [column for column, cell in enumerate(row) if cell and column not in used]


def unused_lines(blocks: list[GameBlock], used_titles: str, has_help: bool) -> Iterator[Finding]:
    """Yields an error for a line that seems to hold a game, and one note for the others.

    `has_help` says that the lines over the header are the template's own.
    """
    lines: dict[str, Text] = {}
    for block in blocks:
        for index, heading in block.lines:
            row = block.sheet.rows[index]
            line = row_as_line(row)
            if any(find_labelled_values(row)) or (has_help and index < block.header_row):
                continue
            if holds_result(line) and not is_footer(row) and not heading.round:
                message = text("This looks like a game, but does not fit the table's columns.")
                yield error("stray-game", message, block.where(index))
            elif not heading.is_understood or heading.title not in used_titles:
                lines.setdefault(line, block.where(index))
    yield from name_unread_lines(lines)
