"""Reads a list that was calculated elsewhere, as an opening list is read. It registers nobody."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from accounts.actors import Actor
from accounts.models import Permission
from common.db.bulk import fetch_rows
from common.findings import Finding, Refusal, errors_in, text
from players.facts import cells
from players.importing.columns import FoundTables
from players.importing.widgets import CellWidget
from players.merged import kept_ids
from players.models import Player
from players.names import names_agree
from ratings.opening.files import WIDGETS, has_rating
from ratings.opening.identifying import (
    RowAnswers,
    UnidentifiedRows,
    identify_rows,
    numbered_players,
    read_unnumbered,
)
from ratings.opening.rows import ParsedRow, parse_rows

MOST_NUMBERS_SHOWN = 20
NAMING_WIDGETS = {"id": CellWidget(cells.parse_number), "name": CellWidget(cells.parse_name)}


class TheirRow(NamedTuple):
    """A player who has a rating on their list."""

    number: str | None  # None if the row has none, and fits nobody in the register.
    name: str
    rating: int
    last_played: date | None


class TheirList(NamedTuple):
    system: str
    date: date
    rows: list[TheirRow]
    notes: list[Finding]
    misnamed: set[str]  # Numbers with another name in the register, which may be somebody else's.


class PlacedRows(NamedTuple):
    by_player: dict[int, TheirRow]
    unknown: list[TheirRow]  # Those who are not in the register.


def read_their_list(
    actor: Actor, system: str, day: date, source: FoundTables, id_prefix: str = ""
) -> TheirList:
    """Returns the rated rows of a table from `OPENING.read`. A table with any error is refused."""
    actor.require(Permission.APPROVAL, system)
    findings = list(source.findings)
    rows = list(parse_rows(source, WIDGETS | NAMING_WIDGETS, findings))
    _refuse_errors(findings)
    numbers = [id_prefix + row["id"] if row["id"] else None for row in rows]
    misnamed = _misnamed(rows, numbers)
    for position, identified in _identify_unnumbered(actor, source, id_prefix).items():
        numbers[position] = identified

    rated = []
    seen = set()
    for number, row in zip(numbers, rows, strict=True):
        if not number and not row["name"]:
            row.add_error("id", text("The player's number is missing."))
        elif number and number in seen:
            row.add_error("id", text("%(id)s is given more than once.", id=number))
        elif has_rating(row):
            rated.append(TheirRow(number, row["name"] or "", row["rating"], row["last_played"]))
        seen.add(number)
    _refuse_errors(findings)
    if not rated:
        raise Refusal(text("Nobody in the file has a rating."))
    if misnamed:
        message = text(
            "Numbers that have another name in the register: %(count)s. They include: %(numbers)s. "
            "They are compared by number, but their figures cannot be adopted.",
            count=len(misnamed),
            numbers=", ".join(sorted(misnamed)[:MOST_NUMBERS_SHOWN]),
        )
        findings.append(Finding("note", "other-name", message))
    return TheirList(system, day, rated, notes=findings, misnamed=misnamed)


def place_rows(rows: Sequence[TheirRow]) -> PlacedRows:
    """Finds each row's player. A merged number's row goes to a kept record that has none (G18)."""
    records = Player.objects.filter(number__among={row.number for row in rows if row.number})
    ids = dict(fetch_rows(records.values_list("number", "pk")))
    kept = kept_ids(ids.values())
    placed = PlacedRows(by_player={}, unknown=[])
    for row in rows:
        record = ids.get(row.number)
        if record is None:
            placed.unknown.append(row)
        elif kept[record] == record or kept[record] not in placed.by_player:
            placed.by_player[kept[record]] = row
    return placed


def _misnamed(rows: Sequence[ParsedRow], numbers: Sequence[str | None]) -> set[str]:
    """Returns the numbers that have one name in the file and another in the register."""
    records = Player.objects.filter(number__among={number for number in numbers if number})
    names = dict(fetch_rows(records.values_list("number", "name")))
    misnamed = set()
    for number, row in zip(numbers, rows, strict=True):
        name = row["name"]
        registered = names.get(number)
        if not (number and name and registered):
            continue
        if name != registered and not names_agree(name, registered):
            misnamed.add(number)
    return misnamed


def _identify_unnumbered(actor: Actor, source: FoundTables, id_prefix: str) -> dict[int, str]:
    """Returns, by position, the number of the one player whom each row without a number fits."""
    findings: list[Finding] = []
    rows = read_unnumbered(source, findings)
    _refuse_errors(findings)
    if not rows:
        return {}
    taken = numbered_players(source, id_prefix)
    try:
        players = identify_rows(actor, rows, RowAnswers(confirm_rest=True), taken)
    except UnidentifiedRows as unsure:
        message = text("Nothing was compared. In an “id” column, give these rows their numbers.")
        raise Refusal(message, unsure.findings) from None
    return {position: player.number for position, player in players.items() if player}


def _refuse_errors(findings: list[Finding]) -> None:
    errors = errors_in(findings)
    if errors:
        message = text("Nothing was compared. Errors in the file: %(count)s.", count=len(errors))
        raise Refusal(message, errors)
