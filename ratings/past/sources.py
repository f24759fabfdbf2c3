"""Reads an older list or result file into the one shape from which a past record is loaded."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import msgspec

from common.findings import Finding, Refusal, Text, refusals_about, text
from players.facts import cells
from players.importing.columns import FoundTables
from players.importing.register_files import refuse_errors
from players.importing.widgets import CellWidget
from ratings.models import PastRecord
from ratings.opening import files as opening_files
from ratings.opening import identifying as opening_identifying
from ratings.opening.rows import ParsedRow, parse_rows
from tournaments.entrants.identifying import entrant_label
from tournaments.formats.game_list.round_files import join_round_files
from tournaments.formats.options import read_with_options
from tournaments.report import HALF_POINTS, Reading, Report
from tournaments.submissions.sources import OriginalFile
from tournaments.validation.contradictions import MAX_TEXT
from tournaments.validation.fingerprints import digest_of
from tournaments.validation.submission_findings import check_required_facts


class PastLine(msgspec.Struct, kw_only=True):
    """What a file says of one player: who they are, and their figures."""

    where: Text
    name: str
    id: str | None
    sex: Literal["M", "F"] | None
    birth_date: str | None
    fide_id: str | None
    fmjd_id: str | None
    region: str | None
    club: str | None = None
    rating: int | None = None
    inactive: bool = False
    games: int | None = None
    halves: int | None = None
    rank: int | None = None


class PastSource(msgspec.Struct, kw_only=True):
    """One older list or event, before its players are identified."""

    label: str  # The file and the section, for messages.
    kind: str
    date: datetime.date
    lines: list[PastLine]
    notes: list[Finding]
    name: str = ""
    start: datetime.date | None = None
    digest: str = ""
    report: Report | None = None


def read_past_list(
    label: str, tables: FoundTables, day: datetime.date, id_prefix: str = ""
) -> PastSource:
    """Returns the rated rows of `tables`, which come from `OPENING.read`."""
    widgets = {
        **opening_files.WIDGETS,
        **opening_identifying.WIDGETS,
        "id": CellWidget(lambda cell: id_prefix + cells.parse_number(cell)),
    }
    findings = list(tables.findings)
    rows = parse_rows(tables, widgets, findings)
    lines = [_line_of_row(row) for row in rows if opening_files.has_rating(row)]
    refuse_errors(findings)
    if not lines:
        raise Refusal(text("Nobody in the file has a rating."))
    return PastSource(label=label, kind=PastRecord.Kind.LIST, date=day, lines=lines, notes=findings)


def read_past_events(files: Sequence[OriginalFile], options: Mapping[str, Any]) -> list[PastSource]:
    """Returns every event in the files. `options` are those of `add_report_options`."""
    sources = []
    for file_set in join_round_files(files, encoding_of=lambda file: options.get("encoding")):
        readings = read_with_options(file_set.source, options)
        for reading in readings:
            label = f"{file_set.name} {reading.section}".strip()
            with refusals_about(label):
                sources.append(
                    _source_of_event(label, reading, is_one_of_several=len(readings) > 1)
                )
    return sources


def _line_of_row(row: ParsedRow) -> PastLine:
    if not row["id"] and not row["name"]:
        row.add_error("rating", text("This row has a rating, but no number or name."))
    return PastLine(
        where=row.table.where(row.row_number),
        name=row["name"] or "",
        id=row["id"],
        sex=row["sex"],
        birth_date=row["birth_date"],
        fide_id=row["fide_id"],
        fmjd_id=row["fmjd_id"],
        region=row["region"],
        club=row["club"],
        rating=row["rating"],
        inactive=row["status"] == "inactive",
        games=row["games"],
    )


def _source_of_event(label: str, reading: Reading, is_one_of_several: bool) -> PastSource:
    report = reading.report
    refuse_errors(reading.findings)
    # Nothing is rated, so the format does not matter.
    missing = check_required_facts(msgspec.structs.replace(report, format="swiss"))
    if missing:
        raise Refusal(text("The file lacks some of the event's facts."), missing)
    assert report.name is not None
    assert report.end is not None
    name = report.name
    if is_one_of_several and reading.section not in name:
        name = f"{name} {reading.section}"
    return PastSource(
        label=label,
        kind=PastRecord.Kind.EVENT,
        date=report.end,
        lines=_lines_of_report(report),
        notes=reading.findings,
        name=" ".join(name.split())[:MAX_TEXT],
        start=report.start,
        report=report,
        digest=digest_of(report),
    )


def _lines_of_report(report: Report) -> list[PastLine]:
    """Returns a line for each entrant who played, with the score of the played games."""
    games: Counter[int] = Counter()
    halves: Counter[int] = Counter()
    for game in report.games:
        if game.played:
            games.update([game.white, game.black])
            halves[game.white] += HALF_POINTS[game.outcome].white
            halves[game.black] += HALF_POINTS[game.outcome].black
    return [
        PastLine(
            where=entrant_label(entrant),
            name=entrant.name,
            id=entrant.id,
            sex=entrant.sex,
            birth_date=entrant.birth_date,
            fide_id=entrant.fide_id,
            fmjd_id=entrant.fmjd_id,
            region=entrant.region,
            club=entrant.club,
            games=games[entrant.no],
            halves=halves[entrant.no],
            rank=entrant.rank,
        )
        for entrant in report.players
        if games[entrant.no] and not entrant.guest
    ]
