"""Writing a workbook of one sheet."""

from typing import IO

from common.spreadsheets.writing import OutputSheet, write_xlsx


def write_long_xlsx(target: IO[bytes], sheet: OutputSheet) -> None:
    write_xlsx(target, [sheet])
