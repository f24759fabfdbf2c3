"""Finds the Chinese names that Swiss-Manager's users keep in a spare column, such as `Typ`."""

from common.spreadsheets.cells import tidy_name
from common.spreadsheets.reading import cell_at
from players.names import is_chinese, names_agree

SAMPLE_PLAYERS = 40
MAX_NAME_LENGTH = 20


def is_chinese_for(cell: str, name: str) -> bool:
    """Returns whether a cell holds the characters for a name that is written in pinyin."""
    if len(cell) > MAX_NAME_LENGTH or not is_chinese(cell) or is_chinese(name):
        return False
    return names_agree(tidy_name(cell), name[:100])


def find_chinese_name_column(rows: list[list[str]], name_column: int) -> int | None:
    """Returns the column whose Chinese cells are mostly the players' own names."""
    for column in range(max(map(len, rows), default=0)):
        sample = [row for row in rows if is_chinese(cell_at(row, column))][:SAMPLE_PLAYERS]
        names = [row for row in sample if is_chinese_for(row[column], cell_at(row, name_column))]
        if 2 * len(names) > len(sample):
            return column
    return None
