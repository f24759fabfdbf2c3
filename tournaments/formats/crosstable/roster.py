"""Reads who is in a crosstable, and each set of numbers by which its cells might name them."""

from functools import partial
from itertools import count
from typing import NamedTuple

from common.findings import Finding, text
from common.spreadsheets.cells import is_blank
from common.spreadsheets.reading import cell_at
from tournaments.formats.crosstable.tables import NUMBER_ROLES, SheetTable
from tournaments.formats.shared.fields import (
    PLAYER_FIELDS,
    doubled_points,
    is_bye,
    parse_entrant,
    player_parsers,
)
from tournaments.formats.shared.messages import needs_start_number
from tournaments.formats.shared.start_numbers import StartNumbers
from tournaments.formats.tables.chinese_names import is_chinese_for
from tournaments.report import ReportEntrant
from tournaments.validation.contradictions import error, note

Numbers = list[int | None]  # One for each of a table's players.


class Roster(NamedTuple):
    """`entrants` and `totals` have an item for each of the table's player rows."""

    entrants: list[ReportEntrant | None]  # None for a stand-in for the bye.
    totals: Numbers  # Twice the printed points.
    numberings: list[dict[int, int]]  # From a number to a player's index. The likeliest first.
    findings: list[Finding]


def read_roster(table: SheetTable) -> Roster:
    columns = table.layout.columns
    positions: Numbers = list(range(1, len(table.player_rows) + 1))
    numbers = {role: table.numbers(role) for role in NUMBER_ROLES if role in columns}
    detail_columns = _find_detail_columns(table)
    if "no" not in numbers and set(table.cells("id")) == set(map(str, positions)):
        numbers["no"] = table.numbers("id")  # Some programs call the start number ID.
        detail_columns.pop("id", None)

    usable = [numbers[role] for role in NUMBER_ROLES if _is_numbering(numbers.get(role, []))]
    if "no" in numbers:
        start_numbers = numbers["no"]
    elif usable and all(usable[0]):
        start_numbers = usable[0]
    else:
        start_numbers = positions

    roster = Roster(
        entrants=[],
        totals=[doubled_points(cell) for cell in table.cells("points")],
        numberings=_distinct_numberings([*usable, positions, start_numbers]),
        findings=[],
    )
    _add_entrants(roster, table, detail_columns, start_numbers)
    return roster


def _find_detail_columns(table: SheetTable) -> dict[str, int]:
    """Returns the columns that describe a player, other than numbers and places."""
    return {
        role: column
        for role, column in table.layout.columns.items()
        if role in PLAYER_FIELDS
        and role not in NUMBER_ROLES
        and column != table.chinese_name_column
    }


def _choose_name(roster: Roster, table: SheetTable, index: int) -> str:
    """Returns a player's Chinese name if a spare column has it, and otherwise their name."""
    row = table.sheet.rows[index]
    name = table.layout.cell(row, "name")
    spare = cell_at(row, table.chinese_name_column)
    if is_chinese_for(spare, name):
        return spare
    if spare and spare != name:
        message = text(
            "“%(value)s” is not the Chinese for “%(name)s”, and was left out.",
            value=spare[:40],
            name=name[:40],
        )
        where = table.sheet.where(index, table.chinese_name_column)
        roster.findings.append(note("unclear-chinese-name", message, where))
    return name


def _add_entrants(
    roster: Roster, table: SheetTable, detail_columns: dict[str, int], start_numbers: Numbers
) -> None:
    parsers = player_parsers(birth_dates=table.cells("birth_date"))
    rank_role = "rank" if "rank" in table.layout.columns else "place"
    ranks = _fill_in_shared_places(table.numbers(rank_role), roster.totals)
    highest_number = max(filter(None, start_numbers), default=0)
    spare_numbers = count(highest_number + 1)
    seen = StartNumbers()

    for index, no, rank in zip(table.player_rows, start_numbers, ranks, strict=True):
        row = table.sheet.rows[index]
        where = partial(table.where, index)
        cells = {field: cell_at(row, column) for field, column in detail_columns.items()}
        cells["name"] = _choose_name(roster, table, index)
        parsed = parse_entrant(cells, parsers, where)
        if is_bye(parsed.values["name"]):
            roster.entrants.append(None)
            continue
        roster.findings.extend(parsed.findings)
        if no:
            roster.findings.extend(seen.add(no, where("no")))
        elif highest_number:
            roster.findings.append(error("no-number", needs_start_number(), where("no")))
        rank_cell = table.layout.cell(row, rank_role)
        if rank is None and not is_blank(rank_cell):
            message = text("“%(value)s” is not a place, and was left out.", value=rank_cell[:40])
            roster.findings.append(note("unclear-rank", message, where(rank_role)))
        total_cell = table.layout.cell(row, "points")
        if doubled_points(total_cell) is None and not is_blank(total_cell):
            message = text("“%(value)s” is not a total, and was left out.", value=total_cell[:40])
            roster.findings.append(note("unclear-total", message, where("points")))
        entrant = ReportEntrant(no=no or next(spare_numbers), rank=rank, **parsed.values)
        roster.entrants.append(entrant)


def _is_numbering(numbers: Numbers) -> bool:
    """Returns whether the numbers all differ, with at most a stand-in for the bye left out."""
    given = [number for number in numbers if number]
    all_differ = len(set(given)) == len(given)
    return bool(given) and all_differ and len(given) >= len(numbers) - 1


def _distinct_numberings(candidates: list[Numbers]) -> list[dict[int, int]]:
    numberings = []
    for numbers in candidates:
        numbering = {number: index for index, number in enumerate(numbers) if number}
        if numbering and numbering not in numberings:
            numberings.append(numbering)
    return numberings


def _fill_in_shared_places(places: Numbers, totals: Numbers) -> Numbers:
    """Returns the places. A blank one shares the place above, if the points are the same."""
    ranks: Numbers = []
    total_above = None
    for place, total in zip(places, totals, strict=True):
        if place:
            ranks.append(place)
        elif total is not None and total == total_above:
            ranks.append(ranks[-1])
        else:
            ranks.append(None)
        total_above = total
    return ranks
