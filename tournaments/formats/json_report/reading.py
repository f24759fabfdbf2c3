"""Reads a JSON report, and names every fault with its place."""

from collections.abc import Iterator, Mapping
from typing import Any

from common.findings import Finding, Refusal, Text, text
from tournaments.formats.shared.fields import (
    EVENT_FIELDS,
    GAME_FIELDS,
    PLAYER_FIELDS,
    Parser,
    parse_cells,
)
from tournaments.formats.shared.json_text import load_json, printable
from tournaments.formats.shared.start_numbers import StartNumbers
from tournaments.report import Reading, Report, ReportEntrant, ReportGame
from tournaments.validation.contradictions import (
    MAX_GAMES,
    MAX_PLAYERS,
    check_dates,
    error,
    note,
    too_big,
)

MAX_UNKNOWN_KEYS_SHOWN = 20

_NOT_EVENT_FIELDS = {"players", "games", "findings", "section"}


def is_json(content: str) -> bool:
    """Returns whether the text starts as JSON does. A title such as `[Open]` does not."""
    start = content.lstrip()
    if start.startswith("["):
        inside = start.removeprefix("[").lstrip()
        return not inside or inside.startswith(("[", "{", '"', "]"))
    return start.startswith("{")


def read_json(content: str) -> Reading:
    document = load_json(content)
    if not isinstance(document, dict):
        raise Refusal(text("A JSON report is one object, with “players” and “games”."))
    reader = _JsonReader(document)
    event = {key: value for key, value in document.items() if key not in _NOT_EVENT_FIELDS}
    report = Report(**reader.parse_object(event, EVENT_FIELDS, prefix=""))
    reader.findings += check_dates(report, _field_place("end"))

    for values in reader.parse_list("players", PLAYER_FIELDS, required=["no"], limit=MAX_PLAYERS):
        values.setdefault("name", "")
        report.players.append(ReportEntrant(**values))
    required = ["white", "black", "outcome"]
    for values in reader.parse_list("games", GAME_FIELDS, required=required, limit=MAX_GAMES):
        values.setdefault("played", values["outcome"] != "none")
        report.games.append(ReportGame(**values))

    findings = [*reader.findings, *_check_earlier_errors(document.get("findings"))]
    not_shown = len(reader.unknown_keys) - MAX_UNKNOWN_KEYS_SHOWN
    if not_shown > 0:
        message = text("%(count)s more unknown fields were left out.", count=not_shown)
        findings.append(note("unknown-field", message))
    return Reading(report, findings, is_whole=report.level is not None)


def _check_earlier_errors(findings: object) -> Iterator[Finding]:
    """Yields an error if the report was printed from a faulty file.

    Such a report lacks the faulty games, and would otherwise pass as whole.
    """
    if not isinstance(findings, list):
        return
    severities = [finding.get("severity") for finding in findings if isinstance(finding, dict)]
    if "error" in severities:
        message = text(
            "This report came from a file with errors, and may lack games. "
            "Fix that file, or this one."
        )
        yield error("incomplete-report", message, _field_place("findings"))


def _field_place(path: str) -> Text:
    return text("the field “%(field)s”", field=path)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


class _JsonReader:
    """Parses the objects in a document, and collects the findings."""

    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        self.findings: list[Finding] = []
        self.unknown_keys: set[str] = set()

    def parse_list(
        self, key: str, parsers: Mapping[str, Parser], required: list[str], limit: int
    ) -> Iterator[dict[str, Any]]:
        """Yields the values of each object in a list that has the required fields."""
        records = self.document.get(key)
        if not isinstance(records, list):
            self._add_error("bad-value", text("A list is needed here."), key)
            return
        if len(records) > limit:
            raise Refusal(too_big())
        seen = StartNumbers()
        for index, record in enumerate(records):
            path = f"{key}[{index}]"
            if not isinstance(record, dict):
                self._add_error("bad-value", text("An object is needed here."), path)
                continue
            values = self.parse_object(record, parsers, prefix=f"{path}.")
            if "no" in values:
                self.findings += seen.add(values["no"], _field_place(f"{path}.no"))
            for field in required:
                if _is_missing(record.get(field)):
                    self._add_error("missing-value", text("This is needed."), f"{path}.{field}")
            if all(field in values for field in required):
                yield values

    def parse_object(
        self, record: dict[str, Any], parsers: Mapping[str, Parser], prefix: str
    ) -> dict[str, Any]:
        """Returns the values that could be read. `prefix` leads each field's name in a finding."""
        cells = {}
        for key, value in record.items():
            if key not in parsers:
                self._note_unknown_key(key, prefix)
            elif isinstance(value, dict | list):
                self._add_error("bad-value", text("A single value is needed here."), prefix + key)
            elif value is not None:
                cells[key] = printable(value).strip()
        parsed = parse_cells(cells, parsers)
        for key, cause in parsed.faults.items():
            self._add_error("bad-value", cause, prefix + key)
        return parsed.values

    def _add_error(self, code: str, message: Text, path: str) -> None:
        self.findings.append(error(code, message, _field_place(path)))

    def _note_unknown_key(self, key: str, prefix: str) -> None:
        """Notes a key once for the event, once for the players and once for the games."""
        list_name, _bracket, _index = prefix.partition("[")
        path = f"{list_name}.{key}"
        if path in self.unknown_keys:
            return
        self.unknown_keys.add(path)
        if len(self.unknown_keys) > MAX_UNKNOWN_KEYS_SHOWN:
            return
        message = text("The office does not know this field, and left it out. Check its spelling.")
        where = _field_place(prefix + printable(key[:40]))
        self.findings.append(note("unknown-field", message, where))
