"""Reads FIDE's Tournament Report File, in its versions of 2006, 2016 and 2026, and TRFx."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from common.findings import Finding, Refusal, Text, text
from rating_engine import RULEBOOKS
from tournaments.formats.shared.assembly import assemble_reading, stated_rounds
from tournaments.formats.shared.facts import (
    EventFact,
    EventFacts,
    find_labelled_values,
    find_time_control,
)
from tournaments.formats.shared.fields import (
    PLAYER_FIELDS,
    Parser,
    is_bye,
    parse_cells,
    parse_entrant,
    player_parsers,
)
from tournaments.formats.shared.json_text import load_json, printable
from tournaments.formats.shared.messages import left_out, needs_start_number
from tournaments.formats.shared.mirroring import (
    ResultCell,
    ResultRow,
    ResultTable,
    match_games,
)
from tournaments.formats.shared.start_numbers import StartNumbers
from tournaments.formats.trf.columns import (
    FIELD_SPANS,
    FIRST_ROUND,
    NATIONAL_CODE,
    PLAYER_CODE,
    ROUND_WIDTH,
    align_line,
    field_cell,
    printed_total,
    round_cells,
)
from tournaments.formats.trf.grammar import parse_result
from tournaments.formats.trf.unread import has_no_bearing, is_ruler, note_unread_lines
from tournaments.report import Reading, ReportEntrant
from tournaments.validation.contradictions import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_TABLES,
    error,
    note,
    too_big,
    too_many_tables,
)

MAX_LINES = 5 * MAX_PLAYERS
MAX_LINE_LENGTH = FIRST_ROUND + 2 * MAX_ROUNDS * ROUND_WIDTH  # A round may have two games.

_NAME_CODE = "012"
_CODED_FORMAT_CODE = "192"
_PLAYER_COUNT_CODE = "062"
_TEAM_CODES = ("013", "310")
_COMMENT_CODE = "###"
_HEADER_FIELDS = {
    _NAME_CODE: "name",
    "022": "place",
    "042": "start",
    "052": "end",
    "092": "format",
    "102": "chief_arbiter",
    "122": "time_control",
    "142": "rounds",
    "182": "program",
    _CODED_FORMAT_CODE: "format",
    "222": "coded_time_control",
    "XXR": "rounds",
}
_TRF_START = re.compile(
    r"^ {0,4}(001 [ 0-9]{3}[0-9] [^\n]{30}|012 [^\n]*\n+0[2-9]2\b)", re.MULTILINE
)
_FEDERATION = re.compile("[A-Z]{3}")
_NATIONAL_LINE = re.compile(NATIONAL_CODE + r" [ 0-9]{3}[0-9]\b")


class _TrfLine(NamedTuple):
    number: int
    content: str

    @property
    def code(self) -> str:
        return self.content[:3]

    @property
    def value(self) -> str:
        return self.content[3:].strip()

    def where(self, round_: int | None = None) -> Text:
        if round_ is None:
            return text("line %(line)s", line=self.number)
        return text("line %(line)s, round %(round)s", line=self.number, round=round_)


def is_trf(content: str) -> bool:
    """Returns whether the text has a player's line, or a name line and another header line."""
    return bool(_TRF_START.search(content))


def read_trf(content: str, system: str | None) -> list[Reading]:
    """Returns the file's event. Files that were joined end to end give one each."""
    if content.count("\n") > MAX_LINES:
        raise Refusal(too_big())
    events = _split_events(content)
    if len(events) > MAX_TABLES:
        raise Refusal(too_many_tables())
    readings = [_read_event(lines, system) for lines in events]
    if len(readings) > 1:
        for reading in readings:
            reading.section = reading.report.name or ""
    return readings


def _split_events(content: str) -> list[list[_TrfLine]]:
    """Returns each event's lines. A further name line after some players starts a new event."""
    events: list[list[_TrfLine]] = [[]]
    has_name = False
    has_players = False
    for number, raw in enumerate(content.split("\n"), 1):
        line = _TrfLine(number, raw.lstrip(" \ufeff").expandtabs())
        if is_ruler(line.content):
            continue
        if line.code == _NAME_CODE:
            if has_name and has_players:
                events.append([])
                has_players = False
            has_name = True
        elif line.code == PLAYER_CODE:
            has_players = True
        if line.content:
            events[-1].append(line)
    return events


def _read_event(lines: list[_TrfLine], system: str | None) -> Reading:
    facts = _find_facts(lines)
    player_lines = _find_player_lines(lines)
    birth_dates = [field_cell(line.content, "birth_date") for line in player_lines]
    parsers = player_parsers(birth_dates)
    findings: list[Finding] = []
    extra_details = _read_extra_details(lines, findings)

    rows: list[ResultRow] = []
    numbering: dict[int, int] = {}
    seen = StartNumbers()
    for line in player_lines:
        details = _read_details(line, parsers, findings)
        no = details.get("no")
        if no is None:
            findings.append(error("doubled-number", needs_start_number(), line.where()))
            continue
        findings += seen.add(no, line.where())
        if no in numbering:
            continue
        numbering[no] = len(rows)
        entrant = None
        if not is_bye(details["name"]):
            details.update(extra_details.get(no, {}))
            entrant = ReportEntrant(**details)
        cells = _read_results(line, findings)
        total = printed_total(line.content)
        findings += _check_total(line)
        rows.append(ResultRow(entrant=entrant, cells=cells, total=total, where=line.where))

    findings += _check_player_count(lines, rows)
    findings += _check_time_control(facts)
    unread = {line.number: line.content for line in lines if _is_unread(line, facts, numbering)}
    findings += note_unread_lines(unread)

    slot_count = max((cell.slot + 1 for row in rows for cell in row.cells), default=0)
    rounds = {slot: slot + 1 for slot in range(slot_count)} | stated_rounds(facts)
    table = ResultTable(rows=_rescale_totals(rows, system), numbering=numbering, rounds=rounds)
    return assemble_reading(facts, table, list(match_games(table)), findings)


def _is_unread(line: _TrfLine, facts: EventFacts, numbering: dict[int, int]) -> bool:
    """Returns whether a line gave nothing to the report, though it might have a bearing on it."""
    if line.code in (PLAYER_CODE, _PLAYER_COUNT_CODE, _COMMENT_CODE, *_TEAM_CODES):
        return False
    if _NATIONAL_LINE.match(line.content):
        return int(line.content[FIELD_SPANS["no"]].split()[-1]) not in numbering
    if has_no_bearing(line.content):
        return False
    field = _HEADER_FIELDS.get(line.code)
    if field in ("format", "rounds"):  # Each has two records, which may differ in wording.
        return False
    return field is None or facts[field].cell != line.value


def _check_total(line: _TrfLine) -> Iterator[Finding]:
    cell = field_cell(line.content, "points")
    if cell and printed_total(line.content) is None:
        message = text("“%(value)s” is not a total, and was left out.", value=cell)
        yield note("unclear-total", message, line.where())


def _check_player_count(lines: list[_TrfLine], rows: list[ResultRow]) -> Iterator[Finding]:
    for line in lines:
        stated = re.match("[0-9]{1,5}", line.value) if line.code == _PLAYER_COUNT_CODE else None
        if stated and int(stated[0]) > len(rows):
            message = text(
                "The file states %(stated)s players, but lists %(listed)s.",
                stated=int(stated[0]),
                listed=len(rows),
            )
            yield note("player-count", message, line.where())


def _check_time_control(facts: EventFacts) -> Iterator[Finding]:
    fact = facts.get("time_control") or facts.get("coded_time_control")
    if fact and "minutes" not in facts and find_time_control(facts) is None:
        cause = text("“%(value)s” is not a clear time control.", value=fact.cell[:40])
        yield note("unclear-minutes", left_out(cause), fact.where)


def _find_facts(lines: list[_TrfLine]) -> EventFacts:
    """Returns the header lines' facts. Team lines and labelled comments overrule them."""
    facts: EventFacts = {}
    overruling: EventFacts = {}
    for line in lines:
        value = line.value
        if not value:
            continue
        if line.code in _HEADER_FIELDS:
            field = _HEADER_FIELDS[line.code]
            if field not in facts or line.code == _CODED_FORMAT_CODE:
                facts[field] = EventFact(value, line.where())
        elif line.code in _TEAM_CODES:
            overruling.setdefault("format", EventFact("team", line.where()))
        elif line.code == _COMMENT_CODE:
            for found in find_labelled_values([value]):
                overruling[found.field] = EventFact(found.value, line.where())
    return facts | overruling


def _find_player_lines(lines: list[_TrfLine]) -> list[_TrfLine]:
    """Returns the players' lines, aligned."""
    contents = {line.number: line.content.rstrip() for line in lines if line.code == PLAYER_CODE}
    longest = max(map(len, contents.values()), default=0)
    if len(contents) > MAX_PLAYERS or longest > MAX_LINE_LENGTH:
        raise Refusal(too_big())
    return [_TrfLine(number, align_line(content)) for number, content in contents.items()]


def _read_details(
    line: _TrfLine, parsers: dict[str, Parser], findings: list[Finding]
) -> dict[str, Any]:
    """Returns a player's details from an aligned line, and adds its faults to `findings`."""
    cells = {field: field_cell(line.content, field) for field in FIELD_SPANS if field in parsers}
    if _FEDERATION.fullmatch(cells["club"]):  # Only some programs put a club there.
        del cells["club"]
    parsed = parse_entrant(cells, parsers, where=lambda _field: line.where())
    findings.extend(parsed.findings)
    return parsed.values


def _read_extra_details(
    lines: list[_TrfLine], findings: list[Finding]
) -> dict[int, dict[str, Any]]:
    """Returns what the national lines and the office's own comments add, by start number."""
    extra_details: dict[int, dict[str, Any]] = {}
    for line in lines:
        if _NATIONAL_LINE.match(line.content):
            aligned = _TrfLine(line.number, align_line(line.content[:200].rstrip()))
            details = _read_details(aligned, PLAYER_FIELDS, findings)
            details["id"] = details.pop("fide_id", None)  # Here the ID is the register's.
        elif line.content.startswith('### Player {"'):
            record = load_json(line.content.removeprefix("### Player"))
            cells = {key: printable(value) for key, value in record.items() if key in PLAYER_FIELDS}
            parsed = parse_cells(cells, PLAYER_FIELDS)
            for field, cause in parsed.faults.items():
                findings.append(note(f"unclear-{field}", left_out(cause), line.where()))
            details = parsed.values
        else:
            continue
        if "no" in details:
            given = {field: value for field, value in details.items() if value not in (None, "")}
            extra_details.setdefault(details["no"], {}).update(given)
    return extra_details


def _read_results(line: _TrfLine, findings: list[Finding]) -> list[ResultCell]:
    """Returns a player's results from an aligned line, and adds its faults to `findings`."""
    cells = []
    for slot, columns in enumerate(round_cells(line.content)):
        if not columns.strip():
            continue
        cell = parse_result(slot, columns)
        if cell:
            cells.append(cell)
            continue
        message = text(
            "“%(cell)s” is not a result. Write opponent, colour and result, as in “12 w 1”.",
            cell=columns.strip(),
        )
        findings.append(error("bad-result", message, line.where(slot + 1)))
    return cells


def _rescale_totals(rows: list[ResultRow], system: str | None) -> list[ResultRow]:
    """Returns the rows with their totals halved, if more of them add up that way.

    Draughts programs write 1, = and 0 for a game, but some total it as 2, 1 and 0.
    """
    if system in RULEBOOKS and RULEBOOKS[system].points_for_win == 1:
        return rows
    halved = [row._replace(total=row.total // 2) if row.total else row for row in rows]
    if sum(row.adds_up for row in halved) > sum(row.adds_up for row in rows):
        return halved
    return rows
