"""Keeps identity-card numbers out of reports. A file loses them, and a form is refused."""

import re
from collections.abc import Iterator

import msgspec

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import one_line, to_half_width
from players.facts.cells import holds_identity_card
from tournaments.report import Reading, Report, ReportEntrant

IDENTITY_CARD = re.compile(
    r"""
    (?<!\d) [1-9]\d{5} [ -]?                                    # The district.
    (?: (?:19|20)\d\d [ -]? [01]\d[0-3]\d [ -]? \d{3}[\dXx]     # An 18-character card.
      | \d\d[01]\d[0-3]\d{4}                                    # An old 15-digit card.
    ) (?!\d)
    | [1-9]\.\d{9,}[Ee]\+17                                     # One saved as a number.
    """,
    re.VERBOSE,
)
_SHORTEST_CARD = 15
_EMPTY_BRACKETS = re.compile(r"\( ?\)|\[ ?\]")
# A finding quotes the start of a cell, which may end in the middle of a card.
_CUT_CARD = re.compile(r"(?<!\d)[1-9]\d{5}(?:19|20)\d\d[01]\d+$")


def without_identity_cards(reading: Reading) -> Reading:
    """Returns the reading with the numbers left out, and a note if its report had any."""
    findings = [
        msgspec.structs.replace(
            finding, message=_clean_text(finding.message), where=_clean_text(finding.where)
        )
        for finding in reading.findings
    ]
    report = reading.report
    if _has_card(report):
        players = [
            msgspec.structs.replace(entrant, **_cleaned_fields(entrant))
            for entrant in report.players
        ]
        report = msgspec.structs.replace(report, players=players, **_cleaned_fields(report))
        message = text(
            "Identity-card numbers were left out of the report. They stay in the original file, "
            "so remove them from it and upload it again if you can."
        )
        findings.append(Finding("note", "identity-card", message))
    section = _without_card(reading.section)
    return msgspec.structs.replace(reading, report=report, findings=findings, section=section)


def refuse_identity_cards(report: Report) -> None:
    if _has_card(report):
        message = text("This looks like an identity-card number, which the office never stores.")
        raise Refusal(message)


def _has_card(report: Report) -> bool:
    return bool(_cleaned_fields(report)) or any(map(_cleaned_fields, report.players))


def _cleaned_fields(record: Report | ReportEntrant) -> dict[str, str | None]:
    """Returns the new value of each field that holds a card."""
    cleaned: dict[str, str | None] = {}
    for field, value in _text_fields(record):
        rest = _without_card(value)
        if rest != value:
            cleaned[field] = rest if rest or field == "name" else None
    return cleaned


def _text_fields(record: Report | ReportEntrant) -> Iterator[tuple[str, str]]:
    for field in record.__struct_fields__:
        value = getattr(record, field)
        if isinstance(value, str):
            yield field, value


def _without_card(value: str) -> str:
    if len(value) < _SHORTEST_CARD:
        return value
    rest, count = IDENTITY_CARD.subn(" ", to_half_width(value))
    if holds_identity_card(rest):  # Spaced so oddly that its ends cannot be found.
        return ""
    return one_line(_EMPTY_BRACKETS.sub("", rest)).strip(" ,;:/-") if count else value


def _clean_text(sentence: Text) -> Text:
    values = dict(sentence.values)
    for name, value in values.items():
        if isinstance(value, Text):
            values[name] = _clean_text(value)
        elif isinstance(value, str) and value:
            values[name] = _CUT_CARD.sub("…", _without_card(value) or "…")
    return Text(sentence.template, values)
