"""A table of statistics, which a page, a workbook or a command can show."""

from collections.abc import Sequence
from typing import NamedTuple

from common.spreadsheets.writing import OutputSheet, SheetRow
from publication.statistics.charts import BarChart

LABEL_WIDTH = 26


class StatisticsTable(NamedTuple):
    title: str
    header: SheetRow
    rows: list[SheetRow]  # Each begins with its label.
    note: str = ""
    chart: BarChart | None = None

    def sheet(self, titles: Sequence[object]) -> OutputSheet:
        widths = [LABEL_WIDTH]
        return OutputSheet(self.title, self.header, self.rows, [*titles, self.note], widths)
