"""Reads and writes result files. `read_file` tells the format from the content."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from common.findings import Finding, Refusal, errors_in, text
from common.spreadsheets.names import find_name_fault
from common.spreadsheets.reading import (
    MEGABYTE,
    Sheet,
    check_size,
    decode,
    is_workbook,
    read_bytes,
    read_sheets,
    split_text,
)
from tournaments.formats.any_table import read_tables
from tournaments.formats.json_report.reading import is_json, read_json
from tournaments.formats.other_formats import name_other_format
from tournaments.formats.shared.byes import check_byes, fill_in_bye_totals
from tournaments.formats.trf.reading import is_trf, read_trf
from tournaments.identity_cards import without_identity_cards
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import check_report, error

MAX_REPORT_BYTES = 10 * MEGABYTE
MAX_FINDINGS = 500

FileSource = str | Path | bytes | list[Sheet]  # A file's path or content, or several files' sheets.
ColumnRoles = Mapping[int, str]  # From a column's index to its role, as an arbiter mapped them.

# A reader gives these errors their place in the file. They come first, since others may follow.
_CAUSES = {"doubled-number", "dates-reversed"}
_CODE_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)  # Copied along from a chat.


def read_file(
    data: FileSource,
    system: str | None = None,
    columns: ColumnRoles | None = None,
    encoding: str | None = None,
) -> list[Reading]:
    """Returns a reading for each event in the file, and at least one. Faults come as findings."""
    return [check_reading(reading) for reading in parse_source(data, system, columns, encoding)]


def parse_source(
    source: FileSource,
    system: str | None,
    columns: ColumnRoles | None = None,
    encoding: str | None = None,
) -> list[Reading]:
    """Returns the file's events unchecked, for a caller who adds to them before `check_reading`."""
    try:
        if isinstance(source, list):
            readings = read_tables(source, system, columns)
        else:
            data = source if isinstance(source, bytes) else read_bytes(source)
            readings = _read_any_format(data, system, columns, encoding)
    except Refusal as refusal:
        findings = refusal.findings or [error("unreadable", refusal.message)]
        return [Reading(Report(system=system), findings)]
    for reading in readings:
        _set_system(reading, system)
        fill_in_bye_totals(reading.report)
        reading.findings[:0] = _check_names(reading.report)
    return readings


def _read_any_format(
    data: bytes, system: str | None, columns: ColumnRoles | None, encoding: str | None
) -> list[Reading]:
    check_size(data, MAX_REPORT_BYTES)
    if is_workbook(data):
        return read_tables(read_sheets(data), system, columns)
    content = _CODE_FENCE.sub("", decode(data, encoding))
    if not content.strip():
        raise Refusal(text("The file is empty."))
    if is_json(content):
        return [read_json(content)]
    if is_trf(content):
        return read_trf(content, system)
    other_format = name_other_format(content)
    if other_format:
        raise Refusal(other_format)
    return read_tables([split_text(content)], system, columns)


def is_table(data: bytes, encoding: str | None) -> bool:
    """Returns whether a file would be read as a table, whose columns can be mapped."""
    if is_workbook(data):
        return True
    content = _CODE_FENCE.sub("", decode(data, encoding))
    return not (is_json(content) or is_trf(content) or name_other_format(content))


def _check_names(report: Report) -> Iterator[Finding]:
    for entrant in report.players:
        fault = find_name_fault(entrant.name)
        if fault:
            yield error("not-a-name", fault, text("player %(no)s", no=entrant.no))


def _set_system(reading: Reading, system: str | None) -> None:
    """Gives the report the chosen system, or an error if the file names another."""
    system_in_file = reading.report.system
    if not system_in_file:
        reading.report.system = system
    elif system and system_in_file != system:
        message = text(
            "The file is for %(named)s, not %(system)s. Fix one or the other.",
            named=system_in_file,
            system=system,
        )
        reading.findings.append(error("other-system", message))


def check_reading(reading: Reading) -> Reading:
    """Returns the reading with the report's own faults added to the file's, and errors first."""
    reading = without_identity_cards(reading)
    faults = check_report(reading.report)
    if errors_in(reading.findings):
        # Games that could not be read are missing, which needs no error of its own.
        faults = [fault for fault in faults if fault.code != "no-games"]
    elif not faults:
        faults = list(check_byes(reading.report))
    already_placed = _CAUSES.intersection(finding.code for finding in reading.findings)
    faults = [fault for fault in faults if fault.code not in already_placed]
    findings = sorted(
        reading.findings + faults,
        key=lambda finding: (finding.severity != "error", finding.code not in _CAUSES),
    )
    if len(findings) > MAX_FINDINGS:
        message = text(
            "%(count)s more findings are not shown. Fix these first.",
            count=len(findings) - MAX_FINDINGS,
        )
        findings = [*findings[:MAX_FINDINGS], error("more-findings", message)]
    return Reading(reading.report, findings, section=reading.section, is_whole=reading.is_whole)
