"""FIDE's Tournament Report File, in its versions of 2006, 2016 and 2026, and TRFx."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import date_order, narrow
from rating_engine import RULEBOOKS
from tournaments.formats.json_report import load_json
from tournaments.formats.shared.assembly import (
    assemble,
    doubled_points,
    read_entrant,
    rounds_of_slots,
)
from tournaments.formats.shared.facts import Fact, Facts, labelled
from tournaments.formats.shared.fields import (
    PLAYER_FIELDS,
    Parser,
    is_bye,
    parse_cells,
    player_fields,
)
from tournaments.formats.shared.mirror import Cell, Kind, Line, Mirror
from tournaments.report import Reading, ReportEntrant
from tournaments.validation.contradictions import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_TABLES,
    error,
    too_big,
    too_many_tables,
)

MAX_LINES = 5 * MAX_PLAYERS
NATIONAL_ROW = (
    "CHN"  # Another federation's row holds its own numbers and ratings, which mean nothing here.
)
HEADER_LINES = {
    "012": "name",
    "022": "place",
    "042": "start",
    "052": "end",
    "092": "format",
    "102": "chief_arbiter",
    "122": "time_control",
    "142": "rounds",
    "182": "program",
    "192": "format",
    "222": "coded_time_control",
    "XXR": "rounds",
}
COLUMNS = {
    "no": slice(3, 8),
    "sex": slice(9, 10),
    "name": slice(14, 47),
    "rating": slice(47, 52),
    "club": slice(53, 56),
    "fide_id": slice(57, 68),
    "birth_date": slice(69, 79),
    "points": slice(79, 84),
    "rank": slice(84, 89),
}
FIRST_ROUND, ROUND_WIDTH = 89, 10
_SCORES = {**dict.fromkeys("1+WFU", 2), **dict.fromkeys("=½DH", 1), **dict.fromkeys("0-LZ", 0)}
_AFTER_NAME = re.compile(
    r" [ 0-9]{4} .{3} .{11} .{10}[ 0-9][ 0-9.,½]{4} [ 0-9]{4}(?:  [ 0-9]{4} [ wbWB-] .)* *"
)
_IN_COLUMNS = re.compile(r" +([0-9]*) ([ WB-]) (.)")
_LOOSE = re.compile(r"([0-9]+) +([WB-]?) *(\S)")
_FILLER = "\0"


def is_trf(content: str) -> bool:
    return bool(
        re.search(
            r"^ {0,4}(001 [ 0-9]{3}[0-9] [^\n]{30}|012 [^\n]*\n+0[2-9]2\b)", content, re.MULTILINE
        )
    )


def read_trf(content: str, system: str | None) -> list[Reading]:
    """Files that were joined end to end give one event each."""
    if content.count("\n") > MAX_LINES:
        raise Refusal(too_big())
    events: list[list[tuple[int, str]]] = [[]]
    has_players = has_name = False
    for number, line in enumerate(content.split("\n"), 1):
        line = line.lstrip(" \ufeff").expandtabs()
        if line.startswith("012") and has_players and has_name:
            events.append([])
            has_players = False
        has_players, has_name = (
            has_players or line.startswith("001"),
            has_name or line.startswith("012"),
        )
        if line:
            events[-1].append((number, line))
    if len(events) > MAX_TABLES:
        raise Refusal(too_many_tables())
    readings = [_read_event(lines, system) for lines in events]
    for reading in readings if len(readings) > 1 else ():
        reading.section = reading.report.name or ""
    return readings


def _place(number: int, round_: int | None = None) -> Text:
    if round_ is None:
        return text("line %(line)s", line=number)
    return text("line %(line)s, round %(round)s", line=number, round=round_)


def _read_event(lines: list[tuple[int, str]], system: str | None) -> Reading:
    facts = _facts(lines)
    rows = [(number, line.rstrip()) for number, line in lines if line.startswith("001")]
    if len(rows) > MAX_PLAYERS or any(
        len(line) > FIRST_ROUND + 2 * MAX_ROUNDS * ROUND_WIDTH for _, line in rows
    ):
        raise Refusal(too_big())
    rows = [(number, _aligned(line)) for number, line in rows]
    parsers = player_fields(date_order(line[COLUMNS["birth_date"]] for _, line in rows))
    findings: list[Finding] = []
    additions = _additions(lines, findings)
    players: list[Line] = []
    numbering: dict[int, int] = {}
    for number, line in rows:
        values = _values(number, line, parsers, findings)
        if "no" not in values or values["no"] in numbering:
            findings.append(
                error(
                    "doubled-number",
                    text("Each player needs a start number of his own."),
                    _place(number),
                )
            )
            continue
        numbering[values["no"]] = len(players)
        entrant = (
            None
            if is_bye(values["name"])
            else ReportEntrant(**values | additions.get(values["no"], {}))
        )
        total = doubled_points(line[COLUMNS["points"]])
        players.append(
            Line(entrant, list(_cells(number, line, findings)), total, partial(_place, number))
        )
    slots = max((cell.slot + 1 for player in players for cell in player.cells), default=0)
    rounds = rounds_of_slots(facts, {slot: slot + 1 for slot in range(slots)})
    mirror = Mirror(_with_totals_in_halves(players, system), numbering, rounds)
    return assemble(facts, mirror, list(mirror.read()), findings)


def _facts(lines: list[tuple[int, str]]) -> Facts:
    facts: Facts = {}
    stated: Facts = {}
    for number, line in lines:
        code, value = line[:3], line[3:].strip()
        if code in HEADER_LINES and value and (code == "192" or HEADER_LINES[code] not in facts):
            facts[HEADER_LINES[code]] = Fact(value, _place(number))
        elif code in ("013", "310") and value:
            stated.setdefault("format", Fact("team", _place(number)))
        elif code == "###":
            stated |= {field: Fact(cell, _place(number)) for field, cell, _ in labelled([value])}
    return facts | stated


def _aligned(line: str) -> str:
    """The line with each field in its own columns. Programs pad a name by characters, or by UTF-8 or GBK bytes."""
    wide = {ord(each): each for each in set(line) if not each.isascii()}
    paddings = [line]
    for encoding in ("utf-8", "gbk") if wide else ():
        filled = {
            code: each.ljust(len(each.encode(encoding, "replace")), _FILLER)
            for code, each in wide.items()
        }
        paddings.append(line.translate(filled))
    for padded in paddings:
        if _fits(padded[47:]):
            return padded
    for end in sorted(
        range(16, 90), key=lambda end: abs(end - 47)
    ):  # A name that was retyped, or overran its columns.
        if (
            re.fullmatch(r" *[0-9]+[.,][05]", line[end + 32 : end + 37])
            and _fits(line[end:])
            and len(line[:end].rstrip()) <= 47
        ):
            return line[:end].rstrip().ljust(47) + line[end:]
    return min(paddings, key=lambda padded: doubled_points(padded[COLUMNS["points"]]) is None)


def _fits(rest: str) -> bool:
    return bool(_AFTER_NAME.fullmatch(rest.ljust(FIRST_ROUND - 47) + " " * ROUND_WIDTH))


def _values(
    number: int, line: str, parsers: dict[str, Parser], findings: list[Finding]
) -> dict[str, Any]:
    cells = {
        field: line[span].replace(_FILLER, "").strip()
        for field, span in COLUMNS.items()
        if field in parsers
    }
    values, faults = read_entrant(cells, parsers, lambda field: _place(number))
    findings += faults
    return values


def _additions(lines: list[tuple[int, str]], findings: list[Finding]) -> dict[int, dict[str, Any]]:
    """By start number: the national row's facts, then those that the office's own export has no columns for."""
    additions: dict[int, dict[str, Any]] = {}
    for number, line in lines:
        values: dict[str, Any] = {}
        if re.match(NATIONAL_ROW + r" [ 0-9]{3}[0-9]\b", line):
            values = _values(number, _aligned(line[:200].rstrip()), PLAYER_FIELDS, findings)
            values["id"] = values.pop("fide_id", None)
        elif line.startswith('### Player {"'):
            given = load_json(line.removeprefix("### Player"))
            cells = {
                key: str(value).encode(errors="replace").decode() for key, value in given.items()
            }
            values = parse_cells(
                {key: cells[key] for key in cells.keys() & PLAYER_FIELDS}, PLAYER_FIELDS
            )[0]
        if "no" in values:
            additions.setdefault(values["no"], {}).update(
                {k: v for k, v in values.items() if v not in (None, "")}
            )
    return additions


def _cells(number: int, line: str, findings: list[Finding]) -> Iterator[Cell]:
    for slot, start in enumerate(range(FIRST_ROUND, len(line), ROUND_WIDTH)):
        columns = line[start : start + ROUND_WIDTH].replace(_FILLER, " ").ljust(ROUND_WIDTH)
        if not (printed := columns.strip()):
            continue
        found = _IN_COLUMNS.fullmatch(columns.upper()) or _LOOSE.fullmatch(narrow(printed).upper())
        opponent, colour, result = found.groups() if found else ("", "", printed.upper())
        if result not in _SCORES and result != " " and (not found or opponent.strip("0")):
            message = text(
                "“%(cell)s” is not a result. Write opponent, colour and result, as in “12 w 1”.",
                cell=printed,
            )
            findings.append(error("bad-result", message, _place(number, slot + 1)))
            continue
        kind: Kind = "played" if result in "1=½0 " else "forfeit"
        colour = colour.strip(" -").lower()
        yield Cell(
            slot, int(opponent or 0) or None, colour, _SCORES.get(result), kind, printed, slot + 1
        )


def _with_totals_in_halves(lines: list[Line], system: str | None) -> list[Line]:
    """Draughts programs write 1, = and 0 for a game, and some of them total it as 2, 1 and 0."""
    if system in RULEBOOKS and RULEBOOKS[system].points_for_win == 1:
        return lines
    halved = [line._replace(total=line.total and line.total // 2) for line in lines]
    return max(lines, halved, key=lambda each: sum(line.adds_up for line in each))
