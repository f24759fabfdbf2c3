"""An event's own facts, from `Label : value` lines, a TRF's header lines or the template's first sheet."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from common.findings import Finding, Severity, Text, text
from common.spreadsheets.cells import date_order, is_blank, narrow
from common.spreadsheets.headers import Aliases, header_key
from tournaments.formats.shared.fields import EVENT_FIELDS, parse_cells, parse_day
from tournaments.formats.shared.time_control import read_coded_time_control, read_time_control
from tournaments.report import Report

# The first two names of each field are the ones that the office writes.
EVENT_LABELS = {
    "system": ["等级分项目", "Rating system"],
    "name": [
        "赛事名称",
        "Event",
        "比赛名称",
        "赛事",
        "Tournament",
        "Tournament name",
        "Event name",
    ],
    "start": ["开始日期", "First day", "Start date", "Date of start"],
    "end": ["结束日期", "Last day", "End date", "Date of end"],
    "format": ["赛制", "Format", "Tournament type", "Type", "比赛办法"],
    "level": ["赛事级别", "Level", "级别"],
    "rounds": ["轮数", "Rounds", "Number of rounds", "总轮数"],
    "minutes": ["每方分钟数", "Minutes"],
    "increment": ["每步加秒", "Increment"],
    "stages": ["阶段数", "Stages"],
    "place": ["比赛地点", "Location", "地点", "Venue", "City"],
    "authority": ["主管单位", "Authority"],
    "cm": ["赛事基准分", "Cm"],
    "annex": ["附件所列赛事", "Annex"],
    "founding": ["创始赛", "Founding"],
    "program": ["编排软件", "Pairing program", "编排程序"],
    "chief_arbiter": ["裁判长", "Chief arbiter"],
    "chief_arbiter_signed": ["裁判长已签字", "Chief arbiter signed"],
    "pairing_officer": ["编排长", "Pairing officer"],
    "pairing_officer_signed": ["编排长已签字", "Pairing officer signed"],
    "organiser": ["主办单位", "Organiser", "Organizer", "Organizer(s)", "主办方"],
    "organiser_qualified": ["主办单位具备法人资格", "Organiser qualified"],
    "entry_fees": ["报名费总额", "Entry fees"],
}
LABELS = Aliases(
    EVENT_LABELS
    | {
        "dates": ["Date", "日期", "比赛日期", "比赛时间"],
        "time_control": ["用时", "时限", "比赛用时", "Rate of play"]
        + [f"Time control ({kind})" for kind in ("Standard", "Rapid", "Blitz")],
        "column_rounds": [],
        "not_rated": [],
    }
)
_FORMAT_WORDS = {
    "scheveningen": "scheveningen|舍维宁根",
    "team": "team|团体",
    "swiss": "swiss|suiss|suizo|schweiz|zwitser|dutch|dubov|burstein|瑞士|积分编排",
    "round-robin": "robin|berger|allplayall|循环",
    "match": "match|对抗",
}
_UNTIL = re.compile(r" (?:to|until|bis|-) |[至到~]|(?<=日)-+|--")


class Fact(NamedTuple):
    cell: str
    where: Text


Facts = dict[str, Fact]  # By the field that the label names.


def labelled(cells: list[str]) -> Iterator[tuple[str, str, int]]:
    """The field, value and column of each `Label : value` in a row. The value may be in the next cell."""
    for column, cell in enumerate(cells):
        label, *value = re.split("[:：]", cell, maxsplit=1)
        if not (field := label and LABELS.field(label)):
            continue
        if value and value[0].strip():
            yield field, value[0].strip(), column
        elif value or not any(cells[:column]):
            following = "".join(cells[column + 1 : column + 2])
            if following:
                yield field, following, column + 1


def report_of(facts: Facts, severity: Severity = "note") -> tuple[Report, list[Finding]]:
    """A fact that cannot be read is left for the arbiter to give, with a finding coded `unclear-FIELD`."""
    facts = _split_dates(facts.get("dates")) | {
        field: fact for field, fact in facts.items() if fact.cell
    }
    cells = {field: fact.cell for field, fact in facts.items() if field in EVENT_FIELDS}
    cells = {field: cell for field, cell in cells.items() if field == "name" or not is_blank(cell)}
    if "format" in cells:
        cells["format"] = _format_named(cells["format"])
    day = partial(parse_day, order=date_order(cells.get(field, "") for field in ("start", "end")))
    values, faults = parse_cells(cells, EVENT_FIELDS | {"start": day, "end": day})
    findings = []
    for field, fault in faults.items():
        message = (
            text("%(cause)s It was left out.", cause=fault.message)
            if severity == "note"
            else fault.message
        )
        findings.append(Finding(severity, f"unclear-{field}", message, facts[field].where))
    return Report(**_time_control(facts) | values), findings


def _split_dates(dates: Fact | None) -> Facts:
    if dates is None:
        return {}
    days = [day.strip() for day in _UNTIL.split(narrow(dates.cell), maxsplit=1)]
    first, last = days[0], days[-1]
    if short := re.fullmatch(
        r"([0-9]+年)([0-9]+月)[0-9]+日?\|([0-9]+月)?([0-9]+日)", f"{first}|{last}"
    ):
        last = short[1] + (short[3] or short[2]) + short[4]  # 2025年3月1日至7日
    return {"start": Fact(first, dates.where), "end": Fact(last, dates.where)}


def _format_named(cell: str) -> str:
    key = header_key(cell)
    return next((name for name, words in _FORMAT_WORDS.items() if re.search(words, key)), cell)


def _time_control(facts: Facts) -> dict[str, Any]:
    coded, worded = facts.get("coded_time_control"), facts.get("time_control")
    return (
        (coded and read_coded_time_control(coded.cell))
        or (worded and read_time_control(worded.cell))
        or {}
    )


def label_lines(report: Report, leaving: Iterable[str] = ()) -> Iterator[str]:
    """The report's facts as `Label : value` lines, for the formats that have no place of their own for them."""
    blank = Report()
    for field, labels in EVENT_LABELS.items():
        value = getattr(report, field)
        if field not in leaving and value != getattr(blank, field):
            yield f"{labels[1]} : {'yes' if value is True else value}"
