"""Reads a staged archive's files, and says which of them can be loaded."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

import msgspec

from accounts.actors import Actor
from common.findings import Finding, text
from ratings.archives.sections import MOST_ERRORS_FOR_A_SECTION, ArchiveSection, read_sections
from ratings.archives.staged.store import require_files
from ratings.models import StagedArchive
from ratings.systems import Calendar
from tournaments.formats.shared.fields import EVENT_FIELDS
from tournaments.powers import obstacle_to_deciding
from tournaments.report import Report


class FileSummary(msgspec.Struct):
    name: str
    sections: int
    entries: int
    start: date | None
    lacks_dates: bool
    errors: list[Finding]
    is_past: bool  # It ended before the opening list, so it is for the past record.
    is_set_aside: bool

    @property
    def is_left_out(self) -> bool:
        return self.is_past or self.is_set_aside

    @property
    def is_in_the_way(self) -> bool:
        return bool(self.errors) and not self.is_left_out

    @property
    def is_ready(self) -> bool:
        return not self.errors and not self.is_left_out


class ReadArchive(NamedTuple):
    files: list[FileSummary]
    sections: list[ArchiveSection]  # Of the files that are ready.


def read_archive(actor: Actor, archive: StagedArchive) -> ReadArchive:
    options = {"system": archive.system, "encoding": archive.facts.get("encoding")}
    by_file = defaultdict(list)
    for section in read_sections(require_files(archive), options):
        by_file[section.file].append(section)
    opening = Calendar(archive.system).opening
    opening_date = opening.date if opening else date.min

    read = ReadArchive([], [])
    for name, sections in by_file.items():
        reports = [section.report for section in sections]
        lacks_dates = any(report.games and not (report.start and report.end) for report in reports)
        for report in reports:
            _fill_gaps(report, archive.facts | archive.dates.get(name, {}))
        errors = {str(error): error for each in sections for error in _errors(actor, each)}
        summary = FileSummary(
            name=name,
            sections=len(sections),
            entries=sum(len(report.players) for report in reports),
            start=reports[0].start,
            lacks_dates=lacks_dates,
            errors=list(errors.values())[:MOST_ERRORS_FOR_A_SECTION],
            is_past=all(report.end and report.end < opening_date for report in reports),
            is_set_aside=name in archive.set_aside,
        )
        read.files.append(summary)
        if summary.is_ready:
            read.sections.extend(sections)
    return read


def _fill_gaps(report: Report, facts: Mapping[str, str]) -> None:
    """What a file says stands, since the facts were typed once for all the files."""
    for field, parse in EVENT_FIELDS.items():
        if field in facts and getattr(report, field) is None:
            setattr(report, field, parse(facts[field]))


def _errors(actor: Actor, section: ArchiveSection) -> list[Finding]:
    report = section.report
    obstacle = report.system and obstacle_to_deciding(actor, report.system, report.level)
    if obstacle:
        return [Finding("error", "not-permitted", obstacle)]
    errors = []
    for error in section.errors:
        if error.code == "missing-fact":  # Its place is an option of the command.
            errors.append(Finding("error", error.code, error.message))
        elif section.reading.section:
            where = text("%(title)s %(place)s", title=section.reading.section, place=error.where)
            errors.append(Finding("error", error.code, error.message, where))
        else:
            errors.append(error)
    return errors
