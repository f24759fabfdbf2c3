"""Reads the lines between a pairing sheet's tables: rounds, days, groups and titles."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from common.findings import Refusal
from common.spreadsheets.cells import one_line, to_half_width
from tournaments.formats.shared.facts import find_labelled_values
from tournaments.formats.shared.fields import parse_day
from tournaments.formats.tables.headers import round_number
from tournaments.formats.tables.titles import is_aside, row_as_line

_ROUND = re.compile(
    r"第 ?[0-9一二三四五六七八九十]{1,3} ?[轮輪](?!后)|轮次 ?:? ?(?P<labelled>[0-9]{1,3})"
    r"|(?<![a-z])(?<!after )(round|runde|ronde|ronda|rd|r)[.:_ ]{0,2}[0-9]{1,3}(?![0-9])"
    r"|\b[0-9]{1,3}(\. ?|st |nd |rd |th )(round|runde)\b",
    re.IGNORECASE,
)
_DAY = re.compile(r"[0-9]{4} ?[-/.年] ?[0-9]{1,2} ?[-/.月] ?[0-9]{1,2} ?日?")
_GROUP = re.compile(r"(?:组别|組別|section|group) ?: ?(?P<group>[^ :]*)", re.IGNORECASE)
# Words that go with a round, and name neither the event nor the group.
_FILLER = re.compile(
    r"(编排[纪记]录|对阵|對陣|配对|编排|成绩|对局)(公告|结果|表|单)*|第 ?\w ?[局盘]|[上下]午"
    r"|\b(on|am|at|um)\b(?= *([0-9]|at|um|$))|[0-9]{1,2}:[0-9]{2}|[0-9]* ?月 ?[0-9]* ?日|时 分"
    r"|共 ?[0-9]+ ?轮|(?<= )(于|of [0-9]{1,2})(?= |$)"
    r"|[第共] ?[0-9]+ ?页|\bpage [0-9/]+|\b(board )?pairings?\b|\bresults\b"
    r"|\b(sheet|工作表)[0-9]*$|\.(csv|txt|xlsx?|ods|html?)\b",
    re.IGNORECASE,
)
_NAMES_GROUP = re.compile(r"组|組|\b(group|section|[ubg][0-9]{1,2})\b", re.IGNORECASE)


class Heading(NamedTuple):
    """What a line says. All of it is empty for a line that says nothing known."""

    round: int | None = None
    day: date | None = None
    group: str = ""
    title: str = ""
    is_understood: bool = False  # True too for a line such as 对阵表, which adds nothing.

    @property
    def names_group(self) -> bool:
        return bool(self.group or _NAMES_GROUP.search(self.title))


def parse_heading(row: list[str], is_name: bool = False) -> Heading:
    """Reads a line. `is_name` says that it stands where a result site puts the event's name."""
    printed = row_as_line(row)[:500]
    line = to_half_width(printed)
    rounds = {round_number(each["labelled"] or each[0]) for each in _ROUND.finditer(line)}
    if len(rounds) > 1:  # A menu of links to the rounds.
        return Heading()
    round_ = rounds.pop() if rounds else None
    has_label = any(find_labelled_values(row))
    found_group = _GROUP.search(line)
    is_remark = is_aside(printed, is_name) or printed.startswith(("#", "*"))
    if is_remark and not _ROUND.match(line) and not found_group and not has_label:
        return Heading()

    rest = _FILLER.sub("", _DAY.sub("", _ROUND.sub("", _GROUP.sub("", line))))
    title = one_line(re.sub(r"\( *\)", "", rest)).strip(" -_/,.:·")
    return Heading(
        round=round_,
        day=_find_day(line) if round_ else None,
        group=found_group["group"] if found_group else "",
        title="" if has_label or title.isdigit() else title[:200],
        is_understood=bool(round_ or title or not _DAY.search(line)),
    )


def _find_day(line: str) -> date | None:
    found = _DAY.search(line)
    with suppress(Refusal):
        return parse_day(found[0]) if found else None
    return None
