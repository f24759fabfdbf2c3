"""Reads an event's own facts, such as its name and dates.

They come from `Label : value` lines, a TRF's header lines or the template's first sheet.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from common.findings import Finding, Severity, Text
from common.spreadsheets.cells import find_date_order, to_half_width
from common.spreadsheets.headers import Aliases, header_key
from common.spreadsheets.reading import Sheet
from tournaments.formats.shared.fields import EVENT_FIELDS, drop_blanks, parse_cells, parse_day
from tournaments.formats.shared.messages import left_out
from tournaments.formats.shared.time_control import (
    TimeControl,
    read_coded_time_control,
    read_time_control,
)
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import check_dates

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
# Labels that are read, but are not a field of the report.
_OTHER_LABELS = {
    "dates": ["Date", "日期", "比赛日期", "比赛时间"],
    "time_control": [
        "用时",
        "时限",
        "比赛用时",
        "Rate of play",
        "Time control (Standard)",
        "Time control (Rapid)",
        "Time control (Blitz)",
    ],
    "column_rounds": [],
    "not_rated": [],
}
LABELS = Aliases(EVENT_LABELS | _OTHER_LABELS)
_FORMAT_WORDS = {
    "scheveningen": "scheveningen|舍维宁根",
    "team": "team|团体",
    "swiss": "swiss|suiss|suizo|schweiz|zwitser|dutch|dubov|burstein|瑞士|积分编排",
    "round-robin": "robin|berger|allplayall|循环",
    "match": "match|对抗",
}
_UNTIL = re.compile(r" (?:to|until|bis|-) |[至到~]|(?<=日)-+|--")
# The two ends of 2025年3月1日至7日.
_CHINESE_DATE = re.compile(r"(?P<year>[0-9]+年)(?P<month>[0-9]+月)[0-9]+日?")
_CHINESE_DATE_WITHOUT_YEAR = re.compile(r"(?P<month>[0-9]+月)?(?P<day>[0-9]+日)")


class EventFact(NamedTuple):
    """A fact as the file prints it, and its place."""

    cell: str
    where: Text


EventFacts = dict[str, EventFact]  # By the field that the label names.


class LabelledValue(NamedTuple):
    field: str
    value: str
    column: int


def find_labelled_values(row: list[str]) -> Iterator[LabelledValue]:
    """Yields each `Label : value` in a row. The value may be in the next cell."""
    for column, cell in enumerate(row):
        label, *after_colon = re.split("[:：]", cell, maxsplit=1)
        field = LABELS.field(label) if label else None
        if not field:
            continue
        value = "".join(after_colon).strip()
        if value:
            yield LabelledValue(field=field, value=value, column=column)
            continue
        is_label = bool(after_colon) or not any(row[:column])
        next_column = column + 1
        if is_label and next_column < len(row) and row[next_column]:
            yield LabelledValue(field=field, value=row[next_column], column=next_column)


def labelled_facts(sheet: Sheet, rows: Iterable[int]) -> EventFacts:
    """Returns the `Label : value` lines of these rows. Of two with one label, the later holds."""
    facts = {}
    for index in rows:
        for found in find_labelled_values(sheet.rows[index]):
            facts[found.field] = EventFact(found.value, sheet.where(index, found.column))
    return facts


def parse_facts(facts: EventFacts, severity: Severity = "note") -> Reading:
    """Returns a report of the facts alone, without players or games.

    A fact that cannot be read is left for the arbiter, with a finding coded `unclear-FIELD`.
    """
    filled = {field: fact for field, fact in facts.items() if fact.cell}
    facts = _split_dates(facts.get("dates")) | filled
    cells = drop_blanks(
        {field: fact.cell for field, fact in facts.items() if field in EVENT_FIELDS}
    )
    if "format" in cells:
        cells["format"] = _find_format(cells["format"])
    order = find_date_order([cells.get("start", ""), cells.get("end", "")])
    parse_in_order = partial(parse_day, order=order)
    parsed = parse_cells(cells, EVENT_FIELDS | {"start": parse_in_order, "end": parse_in_order})

    findings = []
    for field, cause in parsed.faults.items():
        message = left_out(cause) if severity == "note" else cause
        findings.append(Finding(severity, f"unclear-{field}", message, facts[field].where))
    time_control = find_time_control(facts)
    if time_control:
        parsed.values.setdefault("minutes", time_control.minutes)
        parsed.values.setdefault("increment", time_control.increment)
    report = Report(**parsed.values)
    if report.end:
        findings += check_dates(report, facts["end"].where)
    return Reading(report, findings)


def _split_dates(dates: EventFact | None) -> EventFacts:
    """Returns the first and the last day of a range. A single date is both."""
    if dates is None:
        return {}
    days = _UNTIL.split(to_half_width(dates.cell), maxsplit=1)
    first = days[0].strip()
    last = days[-1].strip()
    full = _CHINESE_DATE.fullmatch(first)
    short = _CHINESE_DATE_WITHOUT_YEAR.fullmatch(last)
    if full and short:
        last = full["year"] + (short["month"] or full["month"]) + short["day"]
    return {"start": EventFact(first, dates.where), "end": EventFact(last, dates.where)}


def _find_format(cell: str) -> str:
    """Returns the format that a description mentions, or else the description."""
    key = header_key(cell)
    for name, words in _FORMAT_WORDS.items():
        if re.search(words, key):
            return name
    return cell


def find_time_control(facts: EventFacts) -> TimeControl | None:
    time_control = None
    if "coded_time_control" in facts:
        time_control = read_coded_time_control(facts["coded_time_control"].cell)
    if time_control is None and "time_control" in facts:
        time_control = read_time_control(facts["time_control"].cell)
    return time_control


def label_lines(report: Report, skip: Collection[str] = ()) -> Iterator[str]:
    """Yields the report's facts as `Label : value` lines, for formats with no place for them."""
    blank = Report()
    for field, (_chinese, english, *_others) in EVENT_LABELS.items():
        value = getattr(report, field)
        if field not in skip and value != getattr(blank, field):
            shown = "yes" if value is True else value
            yield f"{english} : {shown}"
