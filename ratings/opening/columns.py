"""The columns of an opening list and of unfinished results, and how their cells are parsed."""

from datetime import date
from decimal import Decimal, InvalidOperation

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.findings import Refusal, text
from common.spreadsheets.cells import DateOrder, parse_date, parse_integer, to_half_width
from common.spreadsheets.headers import Aliases
from players.importing.columns import HEADERS, LABELS, TableKind

MOST_GAMES = 30_000
QUOTED_LENGTH = 40  # How much of a bad cell an error quotes.
GAMES_HEADERS = "局数|对局数|盘数|累计局数|总局数|总对局数|累计对局数|已赛局数|局數|games played"

OPENING = TableKind(
    labels={
        "id": LABELS["id"],
        "rating": _("Rating"),
        "games": _("Games"),
        "last_played": _("Last played"),
        "status": _("Status"),
        **LABELS,
    },
    headers={
        **HEADERS,
        "rating": (
            "等级分|等級分|新等级分|现等级分|当前等级分|最新等级分|本期等级分|rtg|elo|new rating"
        ),
        "games": GAMES_HEADERS,
        "last_played": (
            "最后比赛日期|最近比赛日期|最后对局日期|最近对局日期|最后参赛日期|最近参赛日期"
            "|最后参赛|最近参赛|最后比赛|最近比赛|最后对局|最近对局"
            "|上次比赛|上次比赛日期|末次比赛日期|last game"
        ),
        "status": "状态|狀態|活跃状态|活跃情况|flag",
    },
    required=[("id", "rating"), ("name", "rating")],
)
UNFINISHED = TableKind(
    labels={
        "id": LABELS["id"],
        "name": LABELS["name"],
        "end": _("Last day"),
        "games": _("Games"),
        "score": _("Score"),
        "average": _("Opponents' average"),
        "rating": _("Performance"),
    },
    headers={
        "id": HEADERS["id"],
        "name": HEADERS["name"],
        "end": "结束日期|比赛结束日期|比赛日期|日期|date|last day",
        "games": GAMES_HEADERS,
        "score": "得分|实得分|积分|points",
        "average": "对手平均分|对手平均等级分|平均等级分|rc",
        "rating": "表现分|首次表现分|ru|performance",
    },
    required=[("id", "end", "games", "score", "average")],
)
# In FIDE's flags, w is a woman and i is inactive.
STATUSES = Aliases(
    {
        "active": ["活跃", "活躍", "正常", "有效", "a", "w"],
        "inactive": ["不活跃", "不活躍", "非活跃", "休眠", "i", "wi"],
        "removed": ["清零", "已清零", "除名", "已除名", "无等级分", "unrated"],
    }
)


def parse_status(cell: str) -> str:
    status = STATUSES.field(cell)
    if not status:
        message = text(
            "“%(value)s” is not a status. Write active or inactive.", value=cell[:QUOTED_LENGTH]
        )
        raise Refusal(message)
    return status


def parse_games(cell: str) -> int:
    games = parse_integer(cell)
    if not 0 <= games <= MOST_GAMES:
        raise Refusal(text("“%(value)s” cannot be a number of games.", value=cell[:QUOTED_LENGTH]))
    return games


def parse_past_date(cell: str, order: DateOrder | None) -> date:
    day = parse_date(cell, order)
    if day > timezone.localdate():
        raise Refusal(text("“%(value)s” is in the future.", value=cell[:QUOTED_LENGTH]))
    return day


def parse_score(cell: str) -> Decimal:
    """Returns a score that is written like 4, 4.5, 4,5 or 4½."""
    try:
        score = Decimal(to_half_width(cell).replace("½", ".5").replace(",", "."))
        if 0 <= score <= MOST_GAMES:
            return score
    except InvalidOperation:
        pass
    raise Refusal(text("“%(value)s” is not a score.", value=cell[:QUOTED_LENGTH]))
