"""Reads an archive's files into sections, each of which will be an event."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from common.findings import Finding, Refusal, errors_in, text
from tournaments.formats.game_list.round_files import join_round_files
from tournaments.formats.options import read_with_options
from tournaments.report import Reading, Report
from tournaments.submissions.sources import OriginalFile
from tournaments.validation.submission_findings import check_required_facts

MOST_ERRORS_FOR_A_SECTION = 5


class ArchiveSection(NamedTuple):
    files: list[OriginalFile]  # Several, if each holds a round.
    position: int  # In the file, from 1.
    reading: Reading

    @property
    def file(self) -> str:
        return self.files[0].name

    @property
    def report(self) -> Report:
        return self.reading.report

    @property
    def label(self) -> str:
        return f"{self.file} [{self.position}] {self.reading.section}".strip()

    @property
    def errors(self) -> list[Finding]:
        """What stops it from being loaded, whoever its entrants are."""
        return errors_in(self.reading.findings) or check_required_facts(self.report)


def read_sections(
    files: Sequence[OriginalFile], options: Mapping[str, Any]
) -> list[ArchiveSection]:
    """Returns every file's sections, faulty or not. `options` supply facts, as in `submit`."""
    sections = []
    for file_set in join_round_files(files, encoding_of=lambda file: options.get("encoding")):
        readings = read_with_options(file_set.source, options)
        for position, reading in enumerate(readings, 1):
            section = ArchiveSection(file_set.files, position, reading)
            reading.report.name = _event_name(section, is_one_of_several=len(readings) > 1)
            sections.append(section)
    return sections


def refuse_faulty(sections: Sequence[ArchiveSection]) -> None:
    """Refuses if any section has an error, and names every such file."""
    errors = [
        Finding(
            "error",
            error.code,
            text("%(subject)s: %(message)s", subject=error.where, message=error.message)
            if error.where.template
            else error.message,
            where=text("%(file)s", file=section.label),
        )
        for section in sections
        for error in section.errors[:MOST_ERRORS_FOR_A_SECTION]
    ]
    if errors:
        raise Refusal(text("These files have errors. Fix them, or take them out."), errors)


def _event_name(section: ArchiveSection, is_one_of_several: bool) -> str:
    """Returns a name that holds the section's own title, for its sex and age limit."""
    name = section.report.name or PurePosixPath(section.file).stem
    title = section.reading.section
    if not is_one_of_several or title in name:
        return name
    return title if name in title else f"{name} {title}"
