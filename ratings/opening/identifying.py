"""Decides which registered players the rows without a number are, as is done for entrants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from accounts.actors import Actor
from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import is_blank, parse_sex
from players.facts import cells
from players.importing.columns import FoundTables
from players.importing.widgets import BIRTH_WIDGET, CellWidget
from players.matching.lists import RowMatch, match_rows
from players.matching.sections import SectionToMatch
from players.merged import kept_records
from players.models import Player
from ratings.opening.rows import parse_rows

NEW_PLAYER = "/new"  # No number has a slash.
WIDGETS = {
    "name": CellWidget(cells.parse_name),
    "sex": CellWidget(parse_sex),
    "birth_date": BIRTH_WIDGET,
    "fide_id": CellWidget(cells.parse_outside_id),
    "fmjd_id": CellWidget(cells.parse_outside_id),
    "region": CellWidget(),
    "club": CellWidget(cells.parse_club),
}


@dataclass
class UnnumberedRow:
    """What a row without a number says of its player."""

    no: int  # Its position among the file's records.
    where: Text
    name: str
    sex: Literal["M", "F"] | None
    birth_date: str | None
    fide_id: str | None
    fmjd_id: str | None
    region: str | None
    club: str | None
    id: str | None = None


class RowAnswers(NamedTuple):
    """Who an officer has said that the rows are."""

    by_row: Mapping[int, str] = {}  # A candidate's number, or `NEW_PLAYER`.
    confirm_rest: bool = False  # Takes the only player who fits, for each row without an answer.
    ask_sure: bool = False  # A page shows even the sure matches, to be confirmed.


NO_ANSWERS = RowAnswers()


class RowQuestion(NamedTuple):
    """A row that may be a registered player."""

    row: UnnumberedRow
    match: RowMatch

    def as_finding(self) -> Finding:
        candidates = self.match.describe_candidates()
        message = text(
            "%(name)s may be: %(candidates)s.", name=self.row.name, candidates=candidates
        )
        return Finding("error", "unidentified", message, self.row.where)


class UnidentifiedRows(Refusal):
    """Refuses a list until someone has answered these questions."""

    def __init__(self, questions: Sequence[RowQuestion]) -> None:
        message = text(
            "Nothing was imported. Rows without a number that may be registered players: "
            "%(count)s. In an “id” column, give each that player's number or an unused one. "
            "Or load the list on the system's page, which asks who they are.",
            count=len(questions),
        )
        super().__init__(message, [question.as_finding() for question in questions])
        self.questions = questions


def read_unnumbered(source: FoundTables, findings: list[Finding]) -> list[UnnumberedRow]:
    """Returns the rows that have a name and no number. Their errors are added to `findings`."""
    is_numbered = [not is_blank(record.cells.get("id", "")) for record in source.records()]
    if all(is_numbered):
        return []
    return [
        UnnumberedRow(
            no=index,
            where=row.table.where(row.row_number),
            **{column: row[column] for column in WIDGETS},
        )
        for index, row in enumerate(parse_rows(source, WIDGETS, findings))
        if row["name"] and not is_numbered[index]
    ]


def numbered_players(source: FoundTables, id_prefix: str) -> set[Player]:
    """Returns the registered players whom the file gives by number."""
    id_cells = [record.cells.get("id", "") for record in source.records()]
    parsed = CellWidget(cells.parse_number).clean_column(id_cells).values()
    numbers = [id_prefix + number for number in parsed if isinstance(number, str)]
    records = list(Player.objects.filter(number__among=numbers))
    return {*records, *kept_records(records).values()}


def identify_rows(
    actor: Actor, rows: Sequence[UnnumberedRow], answers: RowAnswers, taken: set[Player]
) -> dict[int, Player | None]:
    """Returns the player of each row that is decided, or None for a newcomer.

    A match that is not sure needs an answer, and without one the list is refused. `taken` are the
    players who have another row. The actor is a national officer, who is given whole records.
    """
    matches = match_rows(actor, SectionToMatch(rows))
    taken_ids = {player.pk for player in taken}
    identified: dict[int, Player | None] = {}
    questions = []
    for row in rows:
        found = matches[row.no]
        match = found.without(taken_ids)
        answer = answers.by_row.get(row.no)
        if found.is_linked or found.sure in taken:  # The import refuses a player's second row.
            identified[row.no] = found.sure
        elif answer == NEW_PLAYER or not match.candidates:
            identified[row.no] = None
        elif match.player_numbered(answer):
            identified[row.no] = match.player_numbered(answer)
        elif match.sure and not answers.ask_sure:
            identified[row.no] = match.sure
        elif match.only_fit and answers.confirm_rest:
            identified[row.no] = match.only_fit
        else:
            questions.append(RowQuestion(row, match))
    if questions:
        raise UnidentifiedRows(questions)
    return identified
