"""Who is in a crosstable, and each set of numbers by which its cells might name them."""

from functools import partial
from typing import NamedTuple

from common.findings import Finding, Text, text
from common.spreadsheets.cells import date_order, is_blank
from tournaments.formats.crosstable.layout import cell_at
from tournaments.formats.crosstable.sections import NUMBERINGS, Section
from tournaments.formats.shared.assembly import doubled_points, read_entrant
from tournaments.formats.shared.fields import PLAYER_FIELDS, is_bye, player_fields
from tournaments.report import ReportEntrant
from tournaments.validation.contradictions import error, note


class Roster(NamedTuple):
    """Each list has an item for each of the section's rows."""

    entrants: list[ReportEntrant | None]
    totals: list[int | None]  # Twice the printed points.
    numberings: list[dict[int, int]]  # The likeliest first.
    findings: list[Finding]


def read_roster(section: Section) -> Roster:
    rows, columns = [section.sheet.rows[index] for index in section.rows], section.layout.columns
    positions: list[int | None] = list(range(1, len(rows) + 1))
    numbers = {role: section.numbers(role) for role in (*NUMBERINGS, "id") if role in columns}
    fields = {
        field: column
        for field, column in columns.items()
        if field in PLAYER_FIELDS.keys() - NUMBERINGS
    }
    if "no" not in numbers and {cell_at(row, columns.get("id")) for row in rows} == set(
        map(str, positions)
    ):
        numbers["no"] = numbers["id"]  # Some programs call the start number ID.
        del fields["id"]
    numbers.pop("id", None)
    if "federation" in columns:
        fields.setdefault("club", columns["federation"])
    parsers = player_fields(date_order(cell_at(row, columns.get("birth_date")) for row in rows))
    totals = [doubled_points(cell_at(row, columns.get("points"))) for row in rows]
    ranking = "rank" if "rank" in columns else "place"
    ranks = _ranks(numbers.get(ranking), totals)
    usable = [
        numbers[role] for role in NUMBERINGS if role in numbers and _is_numbering(numbers[role])
    ]
    starts = numbers.get("no") or (usable[0] if usable and all(usable[0]) else positions)
    spare = iter(range(max(filter(None, starts), default=0) + 1, 10**7))
    roster = Roster([], totals, [], [])
    for row, index, no, rank in zip(rows, section.rows, starts, ranks, strict=True):
        where = partial(_place, section, index)
        values, faults = read_entrant(
            {field: cell_at(row, column) for field, column in fields.items()}, parsers, where
        )
        if is_bye(values["name"]):
            roster.entrants.append(None)
            continue
        if not no and any(starts):
            faults.append(
                error(
                    "no-number", text("Each player needs a start number of his own."), where("no")
                )
            )
        if rank is None and not is_blank(cell := cell_at(row, columns.get(ranking))):
            message = text("“%(value)s” is not a place, and was left out.", value=cell[:40])
            faults.append(note("unclear-rank", message, where(ranking)))
        roster.entrants.append(ReportEntrant(**values, no=no or next(spare), rank=rank))
        roster.findings.extend(faults)
    for each in (*usable, positions, starts):
        if (
            numbering := {no: index for index, no in enumerate(each) if no}
        ) not in roster.numberings and numbering:
            roster.numberings.append(numbering)
    return roster


def _place(section: Section, row: int, field: str) -> Text:
    return section.sheet.where(row, section.layout.columns.get(field))


def _is_numbering(numbers: list[int | None]) -> bool:
    """All different, with at most a stand-in for the bye left out."""
    given = list(filter(None, numbers))
    return len(set(given)) == len(given) >= max(len(numbers) - 1, 1)


def _ranks(places: list[int | None] | None, totals: list[int | None]) -> list[int | None]:
    """A blank under a place shares it, if the points are the same."""
    ranks: list[int | None] = []
    for index, place in enumerate(places or [None] * len(totals)):
        tied = index and totals[index] is not None and totals[index] == totals[index - 1]
        ranks.append(place or (ranks[-1] if tied else None))
    return ranks
