"""The columns of an opening list and of unfinished first-rating results, and how their cells are read."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from decimal import Decimal, InvalidOperation
from functools import partial
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import DateOrder, narrow, parse_date, parse_integer
from common.spreadsheets.headers import Aliases
from players.importing.columns import HEADERS, LABELS, FoundTables, TableKind
from players.importing.widgets import Cell

MOST_GAMES = 30_000
_GAMES = "局数|对局数|盘数|累计局数|总局数|总对局数|累计对局数|已赛局数|局數|games played"

OPENING = TableKind(
    {
        "id": LABELS["id"],
        "rating": _("Rating"),
        "games": _("Games"),
        "last_played": _("Last played"),
    }
    | {"status": _("Status")}
    | LABELS,
    HEADERS
    | {
        "rating": "等级分|等級分|新等级分|现等级分|当前等级分|最新等级分|本期等级分|rtg|elo|new rating",
        "games": _GAMES,
        "last_played": "最后比赛日期|最近比赛日期|最后对局日期|最近对局日期|最后参赛日期|最近参赛日期|最后参赛|最近参赛"
        "|最后比赛|最近比赛|最后对局|最近对局|上次比赛|上次比赛日期|末次比赛日期|last game",
        "status": "状态|狀態|活跃状态|活跃情况",
    },
    [("id", "rating"), ("name", "rating")],
)
UNFINISHED = TableKind(
    {
        "id": LABELS["id"],
        "name": LABELS["name"],
        "end": _("Last day"),
        "games": _("Games"),
        "score": _("Score"),
        "average": _("Opponents' average"),
        "rating": _("Performance"),
    },
    {
        "id": HEADERS["id"],
        "name": HEADERS["name"],
        "end": "结束日期|比赛结束日期|比赛日期|日期|date|last day",
        "games": _GAMES,
        "score": "得分|实得分|积分|points",
        "average": "对手平均分|对手平均等级分|平均等级分|rc",
        "rating": "表现分|首次表现分|ru|performance",
    },
    [("id", "end", "games", "score", "average")],
)
_STATUSES = Aliases(
    {
        "active": ["活跃", "活躍", "正常", "有效", "a"],
        "inactive": ["不活跃", "不活躍", "非活跃", "休眠", "i", "wi"],
        "removed": ["清零", "已清零", "除名", "已除名", "无等级分", "unrated"],
    }
)


def parse_status(cell: str) -> str:
    if status := _STATUSES.field(cell):
        return status
    raise Refusal(text("“%(value)s” is not a status. Write active or inactive.", value=cell[:40]))


def parse_games(cell: str) -> int:
    if 0 <= (games := parse_integer(cell)) <= MOST_GAMES:
        return games
    raise Refusal(text("“%(value)s” cannot be a number of games.", value=cell[:40]))


def parse_past_date(cell: str, order: DateOrder | None) -> date:
    if (day := parse_date(cell, order)) <= timezone.localdate():
        return day
    raise Refusal(text("“%(value)s” is in the future.", value=cell[:40]))


def parse_score(cell: str) -> Decimal:
    try:
        score = Decimal(narrow(cell).replace("½", ".5").replace(",", "."))
        if 0 <= score <= MOST_GAMES:
            return score
    except InvalidOperation:
        pass
    raise Refusal(text("“%(value)s” is not a score.", value=cell[:40]))


class Values:
    """One row's values, None where a cell is blank or could not be read."""

    def __init__(self, place: Callable[[str | None], Text], findings: list[Finding]) -> None:
        self.place, self.findings, self.faulty = place, findings, False
        self.values: dict[str, Any] = {}

    def __getitem__(self, column: str) -> Any:
        return self.values.get(column)

    def refuse(self, column: str | None, message: Text) -> None:
        self.faulty = True
        self.findings.append(Finding("error", "opening", message, self.place(column)))


def read_values(
    source: FoundTables, widgets: Mapping[str, Cell], findings: list[Finding]
) -> Iterator[Values]:
    """Adds to `findings` an error for each cell that cannot be read."""
    records = list(source.records())
    columns = {
        column: widget.clean_column([cells.get(column, "") for _table, _row, cells in records])
        for column, widget in widgets.items()
    }
    for table, row, cells in records:
        read = Values(partial(table.where, row), findings)
        for column, values in columns.items():
            value = values[cells.get(column, "")]
            if isinstance(value, Refusal):
                read.refuse(column, value.message)
            else:
                read.values[column] = value
        yield read
