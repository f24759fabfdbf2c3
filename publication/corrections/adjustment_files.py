"""Reads a table of adjustments: a player's number, and a rating or a word, in each row."""

from datetime import date

from django.utils.translation import gettext_lazy as _

from common.findings import Finding, Refusal, text
from common.spreadsheets.cells import parse_integer
from common.spreadsheets.headers import Aliases
from players.facts import cells
from players.importing.columns import HEADERS, LABELS, FoundTables, TableKind
from players.importing.register_files import refuse_errors
from players.importing.widgets import CellWidget
from players.models import Player
from players.names import names_agree
from publication.corrections.requests import Adjust
from ratings.opening.columns import OPENING, QUOTED_LENGTH
from ratings.opening.rows import ParsedRow, parse_rows

REMOVE = "remove"
UNDO = "undo"
WORDS = Aliases(
    {
        REMOVE: ["removed", "清零", "已清零", "除名", "已除名", "移除"],
        UNDO: ["take back", "撤销", "撤销调整", "撤回"],
    }
)
ADJUSTMENTS = TableKind(
    labels={"id": LABELS["id"], "name": LABELS["name"], "rating": _("Rating")},
    headers={
        "id": HEADERS["id"],
        "name": HEADERS["name"],
        "rating": OPENING.headers["rating"] + "|调整后等级分|调整后|调整为|adjusted rating",
    },
    required=[("id", "rating")],
)


def read_adjustment_table(
    system: str, list_date: date, source: FoundTables, findings: list[Finding]
) -> Adjust:
    """Returns the request that a table makes, and adds its notes to `findings`.

    `source` comes from `ADJUSTMENTS.read`. A table with any error is refused.
    """
    widgets = {
        "id": CellWidget(cells.parse_number),
        "name": CellWidget(cells.parse_name),
        "rating": CellWidget(_parse_decision),
    }
    findings += source.findings
    rows = [row for row in parse_rows(source, widgets, findings) if not row.has_errors]
    records = Player.objects.filter(number__among={row["id"] or "" for row in rows})
    names = dict(records.values_list("number", "name"))

    decisions: dict[str, int | str] = {}
    for row in rows:
        _check_row(row, names.get(row["id"]), is_repeated=row["id"] in decisions)
        decisions[row["id"]] = row["rating"]
    refuse_errors(findings)
    return Adjust(
        system=system,
        list_date=list_date,
        ratings={number: each for number, each in decisions.items() if isinstance(each, int)},
        removed=[number for number, each in decisions.items() if each == REMOVE],
        taken_back=[number for number, each in decisions.items() if each == UNDO],
    )


def _parse_decision(cell: str) -> int | str:
    """Returns a rating, `REMOVE` or `UNDO`. A signed number may be a change, and is refused."""
    word = WORDS.field(cell)
    if word:
        return word
    message = text(
        "“%(value)s” is no adjustment. Write the new rating, “remove” or “undo”.",
        value=cell[:QUOTED_LENGTH],
    )
    try:
        rating = parse_integer(cell)
    except Refusal:
        raise Refusal(message) from None
    if cell.startswith(("+", "＋")) or not 1 <= rating <= cells.HIGHEST_RATING:
        raise Refusal(message)
    return rating


def _check_row(row: ParsedRow, registered_name: str | None, is_repeated: bool) -> None:
    """Adds the row's first error to it, if it has one."""
    number = row["id"]
    if not number:
        row.add_error("id", text("The player's number is missing."))
    elif not row["rating"]:
        row.add_error("rating", text("Write the new rating, “remove” or “undo”."))
    elif registered_name is None:
        row.add_error("id", text("Nobody in the register has the number %(id)s.", id=number))
    elif is_repeated:
        row.add_error("id", text("%(id)s is given more than once.", id=number))
    elif row["name"] and not names_agree(row["name"], registered_name):
        row.add_error("name", text("In the register, %(id)s has another name.", id=number))
