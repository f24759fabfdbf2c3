"""Writes a reading as a JSON report."""

from typing import Any

import msgspec

from tournaments.report import Reading


def as_json(reading: Reading) -> dict[str, Any]:
    """Returns the report with its section and findings, ready for `json.dumps`."""
    document = msgspec.to_builtins(reading.report)
    if reading.section:
        document["section"] = reading.section
    document["findings"] = [finding.as_json() for finding in reading.findings]
    return document
