"""The JSON report, read with every fault and its place, and written."""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

import msgspec

from common.findings import Finding, Refusal, Text, text
from tournaments.formats.shared.fields import (
    EVENT_FIELDS,
    GAME_FIELDS,
    PLAYER_FIELDS,
    Parser,
    parse_cells,
)
from tournaments.report import Reading, Report, ReportEntrant, ReportGame
from tournaments.validation.contradictions import MAX_GAMES, MAX_PLAYERS, error, note, too_big

MAX_NESTING = 20
_OTHER_KEYS = {"players", "games", "findings", "section"}


def is_json(content: str) -> bool:
    start = content.lstrip()
    return start.startswith("{") or (start.startswith("[") and start[1:].lstrip()[:1] in '[{"]')


def as_json(reading: Reading) -> dict[str, Any]:
    section = {"section": reading.section} if reading.section else {}
    findings = [finding.as_json() for finding in reading.findings]
    return msgspec.to_builtins(reading.report) | section | {"findings": findings}


def read_json(content: str) -> Reading:
    document = load_json(content)
    if not isinstance(document, dict):
        raise Refusal(text("A JSON report is one object, with “players” and “games”."))
    reader = _Reader()
    event = {key: value for key, value in document.items() if key not in _OTHER_KEYS}
    report = Report(**reader.fields(event, EVENT_FIELDS, ""))
    for player in reader.records(document, "players", PLAYER_FIELDS, ("no",), MAX_PLAYERS):
        report.players.append(ReportEntrant(name=player.pop("name", ""), **player))
    for game in reader.records(
        document, "games", GAME_FIELDS, ("white", "black", "outcome"), MAX_GAMES
    ):
        report.games.append(ReportGame(**{"played": game["outcome"] != "none"} | game))
    findings = [*reader.findings, *_inherited_errors(document.get("findings"))]
    return Reading(report, findings, is_whole=report.level is not None)


def load_json(content: str) -> Any:
    too_deep = Refusal(
        text("The JSON is nested more than %(limit)s levels deep.", limit=MAX_NESTING)
    )
    try:
        document = json.loads(
            content, parse_float=Decimal, parse_int=Decimal, object_pairs_hook=_without_doubles
        )
    except json.JSONDecodeError as cause:
        message = text(
            "The JSON is broken at line %(line)s, column %(column)s.",
            line=cause.lineno,
            column=cause.colno,
        )
        raise Refusal(message) from cause
    except ArithmeticError as cause:
        raise Refusal(text("The JSON holds a number that is far too large.")) from cause
    except RecursionError as cause:
        raise too_deep from cause
    level = [document]
    for _ in range(MAX_NESTING):
        members = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [member for group in members for member in group if isinstance(member, dict | list)]
    if level:
        raise too_deep
    return document


def _without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if (
            first := members.setdefault(key.strip().lower(), value)
        ) is not value and first != value:
            raise Refusal(
                text("One JSON object gives “%(key)s” two values. Keep one.", key=_shown(key))
            )
    return members


def _shown(key: str) -> str:
    return (
        key[:40].encode(errors="replace").decode()
    )  # JSON can spell half a surrogate pair, which cannot be printed.


def _inherited_errors(findings: object) -> Iterator[Finding]:
    """A report printed from a faulty file lacks the faulty games, and would otherwise pass as whole."""
    if isinstance(findings, list) and any(
        isinstance(f, dict) and f.get("severity") == "error" for f in findings
    ):
        message = text(
            "This report came from a file with errors, and may lack games. Mend that file, or this one."
        )
        yield error("incomplete-report", message, _at("findings"))


def _at(path: str) -> Text:
    return text("the field “%(field)s”", field=path)


class _Reader:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.unknown_keys: set[str] = set()

    def records(
        self,
        document: dict[str, Any],
        key: str,
        parsers: Mapping[str, Parser],
        required: tuple[str, ...],
        limit: int,
    ) -> Iterator[dict[str, Any]]:
        records = document.get(key)
        if not isinstance(records, list):
            self.findings.append(error("bad-value", text("A list is needed here."), _at(key)))
            return
        if len(records) > limit:
            raise Refusal(too_big())
        for index, record in enumerate(records):
            path = f"{key}[{index}]"
            if not isinstance(record, dict):
                self.findings.append(
                    error("bad-value", text("An object is needed here."), _at(path))
                )
                continue
            values = self.fields(record, parsers, f"{path}.")
            for field in required:
                if record.get(field) is None or (
                    isinstance(record[field], str) and not record[field].strip()
                ):
                    self.findings.append(
                        error("missing-value", text("This is needed."), _at(f"{path}.{field}"))
                    )
            if all(field in values for field in required):
                yield values

    def fields(
        self, record: dict[str, Any], parsers: Mapping[str, Parser], path: str
    ) -> dict[str, Any]:
        cells = {}
        for key, value in record.items():
            if key not in parsers:
                self.note_unknown(key, path)
            elif isinstance(value, dict | list):
                self.findings.append(
                    error("bad-value", text("A single value is needed here."), _at(path + key))
                )
            elif value is not None:
                cells[key] = str(value).encode(errors="replace").decode().strip()
        values, faults = parse_cells(cells, parsers)
        self.findings += [
            error("bad-value", fault.message, _at(path + key)) for key, fault in faults.items()
        ]
        return values

    def note_unknown(self, key: str, path: str) -> None:
        if key not in self.unknown_keys and len(self.unknown_keys) < 20:
            self.unknown_keys.add(key)
            message = text(
                "The office does not know this field, and left it out. Check its spelling."
            )
            self.findings.append(note("unknown-field", message, _at(path + _shown(key))))
