"""An archive's plan: a row for each entrant, saying who they are or which question will say."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from accounts.actors import Actor
from common.findings import Refusal, text
from common.spreadsheets.headers import Aliases, find_table
from common.spreadsheets.reading import read_sheets
from common.spreadsheets.writing import csv_bytes
from players.matching.identify import Identification, Suggestion, identify
from players.matching.sections import EntrantKey, SectionToMatch
from rating_engine import RULEBOOKS
from ratings.archives.sections import ArchiveSection, refuse_faulty
from tournaments.access import authority_for, require_system
from tournaments.entrants.identifying import is_guest
from tournaments.report import Report, ReportEntrant

NEWCOMER = "new-"
GUEST = "guest"


class PlanRow(NamedTuple):
    """The fields are the CSV's columns. Applying reads the first five, and `sex`."""

    file: str
    section: str
    no: str
    name: str
    person: str = ""  # A register number, `new-N`, or `guest`.
    question: str = ""
    sex: str = ""  # For a newcomer whose files and titles give none.
    club: str = ""
    event: str = ""
    start: str = ""
    candidates: str = ""  # With the evidence in words.


REQUIRED_COLUMNS = ("file", "section", "no", "name", "person")


def make_plan(actor: Actor, sections: Sequence[ArchiveSection]) -> list[PlanRow]:
    """Returns who the office takes each entrant to be. It stores nothing."""
    return list(plan_rows(sections, identify_archive(actor, sections)).values())


def identify_archive(actor: Actor, sections: Sequence[ArchiveSection]) -> list[Identification]:
    """Runs the matcher over the whole archive, leaving out its guests."""
    refuse_faulty(sections)
    reports = [section.report for section in sections]
    typed_authorities = {report.authority for report in reports}
    paths = {typed: _authority_path(actor, typed) for typed in typed_authorities}
    return identify(actor, [_to_match(actor, each, paths[each.authority]) for each in reports])


def plan_rows(
    sections: Sequence[ArchiveSection], identifications: Sequence[Identification]
) -> dict[EntrantKey, PlanRow]:
    """Returns each entrant's row, in the archive's order."""
    rows = {
        EntrantKey(position, entrant.no): _blank_row(section, entrant)
        for position, section in enumerate(sections)
        for entrant in section.report.players
    }
    questions = count(1)
    for identification in identifications:
        shown = [identification.sure] if identification.sure else identification.candidates
        cells = {
            "person": _person(identification.sure) if identification.sure else "",
            "question": "" if identification.sure else f"Q{next(questions)}",
            "candidates": " | ".join(_describe(each) for each in shown if each.evidence),
        }
        for key in identification.entrants:
            rows[key] = rows[key]._replace(**cells)
    return rows


def write_plan(rows: Sequence[PlanRow]) -> bytes:
    return csv_bytes([PlanRow._fields, *rows])


def read_plan(data: bytes) -> list[PlanRow]:
    """Reads a plan, as it was written or as a spreadsheet saved it."""
    aliases = Aliases(dict.fromkeys(PlanRow._fields, ()))
    for sheet in read_sheets(data):
        table = find_table(sheet, aliases, REQUIRED_COLUMNS)
        if table:
            return [PlanRow(**cells) for _position, cells in table.records()]
    names = ", ".join(REQUIRED_COLUMNS)
    raise Refusal(
        text("No header row was found. It must name these columns: %(names)s.", names=names)
    )


def _to_match(actor: Actor, report: Report, authority_path: str) -> SectionToMatch:
    require_system(actor, report.system)
    return SectionToMatch(
        entrants=list(_without_guests(report)),
        title=report.name or "",
        start=report.start,
        end=report.end,
        authority=authority_path,
    )


def _authority_path(actor: Actor, typed: str | None) -> str:
    try:
        return authority_for(actor, typed).path
    except Refusal:  # Applying adds it, or says why it cannot.
        return ""


def _without_guests(report: Report) -> Iterator[ReportEntrant]:
    rulebook = RULEBOOKS[report.system or ""]
    return (entrant for entrant in report.players if not is_guest(rulebook, entrant))


def _blank_row(section: ArchiveSection, entrant: ReportEntrant) -> PlanRow:
    """Returns the entrant's row as a guest's, since the matcher fills in everyone else's."""
    return PlanRow(
        file=section.file,
        section=str(section.position),
        no=str(entrant.no),
        name=entrant.name,
        person=GUEST,
        sex=entrant.sex or "",
        club=entrant.club or "",
        event=section.report.name or "",
        start=str(section.report.start),
    )


def _person(suggestion: Suggestion) -> str:
    return suggestion.player.number if suggestion.player else f"{NEWCOMER}{suggestion.newcomer}"


def _describe(suggestion: Suggestion) -> str:
    player = suggestion.player
    facts = [player.name, player.birth_year] if player else []
    who = " ".join(str(fact) for fact in [_person(suggestion), *facts] if fact)
    return f"{who}: {' '.join(map(str, suggestion.evidence))}"
