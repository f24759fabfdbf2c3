"""Result files, in and out. `read_file` tells the format from the content, and never raises."""

import re
from collections.abc import Mapping
from pathlib import Path

from common.findings import Refusal, errors_in, text
from common.spreadsheets.reading import (
    MEGABYTE,
    check_size,
    decode,
    is_workbook,
    read_bytes,
    read_sheets,
    split_text,
)
from tournaments.formats.json_report import is_json, read_json
from tournaments.formats.tabular import read_tables
from tournaments.formats.trf.reading import is_trf, read_trf
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import check_report, error

MAX_REPORT_BYTES = 10 * MEGABYTE
MAX_FINDINGS = 500

Source = str | Path | bytes  # A file's path, or its content for a caller who keeps that too.
Columns = Mapping[int, str]  # From a column's index to its role, as an arbiter mapped them.


def read_file(
    data: bytes, system: str | None = None, columns: Columns | None = None
) -> list[Reading]:
    """A reading for each event in the file, and always at least one."""
    return [checked(reading) for reading in parse_file(data, system, columns)]


def parse_source(source: Source, system: str | None) -> list[Reading]:
    try:
        return parse_file(source if isinstance(source, bytes) else read_bytes(source), system)
    except Refusal as refusal:
        return [_unread(refusal, system)]


def parse_file(data: bytes, system: str | None, columns: Columns | None = None) -> list[Reading]:
    """As `read_file`, for a caller who adds to the reports before they are `checked`."""
    try:
        readings = _parse(data, system, columns)
    except Refusal as refusal:
        return [_unread(refusal, system)]
    for reading in readings:
        named = reading.report.system = reading.report.system or system
        if system and named != system:
            message = text(
                "The file is for %(named)s, not %(system)s. Mend one or the other.",
                named=named,
                system=system,
            )
            reading.findings.append(error("other-system", message))
    return readings


def _parse(data: bytes, system: str | None, columns: Columns | None) -> list[Reading]:
    check_size(data, MAX_REPORT_BYTES)
    if is_workbook(data):
        return read_tables(read_sheets(data), system, columns)
    content = re.sub(
        r"(?m)^```[a-z]*$", "", decode(data)
    )  # A code fence, copied along from a chat.
    if not content.strip():
        raise Refusal(text("The file is empty."))
    if is_json(content):
        return [read_json(content)]
    if is_trf(content):
        return read_trf(content, system)
    return read_tables([split_text(content)], system, columns)


def _unread(refusal: Refusal, system: str | None) -> Reading:
    return Reading(
        Report(system=system), refusal.findings or [error("unreadable", refusal.message)]
    )


def checked(reading: Reading) -> Reading:
    """Adds the report's own errors to the file's. Errors come first."""
    faults = check_report(reading.report)
    if errors_in(
        reading.findings
    ):  # Games that could not be read are missing, which is no fault of its own.
        faults = [fault for fault in faults if fault.code != "no-games"]
    findings = sorted(reading.findings + faults, key=lambda finding: finding.severity != "error")
    if len(findings) > MAX_FINDINGS:
        message = text(
            "%(count)s more findings are not shown. Mend these first.",
            count=len(findings) - MAX_FINDINGS,
        )
        findings[MAX_FINDINGS:] = [error("more-findings", message)]
    return Reading(reading.report, findings, reading.section, reading.is_whole)
