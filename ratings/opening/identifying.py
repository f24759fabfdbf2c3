"""Decides which registered players the rows without a number are, as is done for entrants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import is_blank, parse_sex
from players import cells
from players.importing.columns import FoundTables
from players.importing.widgets import BIRTH_WIDGET, CellWidget
from players.matching.candidates import Candidate, Match, match_entrants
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
}


@dataclass
class UnnumberedRow:
    """What a row without a number says of its player."""

    index: int  # Among the file's records.
    where: Text
    name: str
    sex: Literal["M", "F"] | None
    birth_date: str | None
    fide_id: str | None
    fmjd_id: str | None
    region: str | None
    id: str | None = None


class RowAnswers(NamedTuple):
    """Who an officer has said that the rows are."""

    by_row: Mapping[int, str] = {}  # A candidate's number, or `NEW_PLAYER`.
    confirm_rest: bool = False  # Takes the only player who fits, for each row without an answer.


NO_ANSWERS = RowAnswers()


class RowQuestion(NamedTuple):
    """A row that may be a registered player."""

    row: UnnumberedRow
    candidates: list[Candidate]
    only_fit: Player | None

    def as_finding(self) -> Finding:
        players = [candidate.player for candidate in self.candidates]
        described = [f"{each.number} {each.name} {each.birth}".strip() for each in players]
        message = text(
            "%(name)s may be: %(candidates)s.", name=self.row.name, candidates="; ".join(described)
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
            index=index,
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
    rows: Sequence[UnnumberedRow], answers: RowAnswers, taken: set[Player]
) -> dict[int, Player | None]:
    """Returns the player of each row that needed a decision, or None for a newcomer.

    An outside ID makes a link. A name alone needs an answer, and without one the list is refused.
    `taken` are the players who have another row.
    """
    identified: dict[int, Player | None] = {}
    questions = []
    for row, match in zip(rows, match_entrants(rows), strict=True):
        question = _question_about(row, match, taken)
        offered = {each.player.number: each.player for each in question.candidates}
        answer = answers.by_row.get(row.index)
        if match.player:
            identified[row.index] = match.player
        elif answer == NEW_PLAYER:
            identified[row.index] = None
        elif answer in offered:
            identified[row.index] = offered[answer]
        elif answers.confirm_rest and question.only_fit:
            identified[row.index] = question.only_fit
        elif offered:
            questions.append(question)
        elif match.candidates:  # Every namesake has a row of their own.
            identified[row.index] = None
    if questions:
        raise UnidentifiedRows(questions)
    return identified


def _question_about(row: UnnumberedRow, match: Match, taken: set[Player]) -> RowQuestion:
    candidates = [each for each in match.candidates if each.player not in taken]
    only_fit = match.candidates[0].player if match.unambiguous else None
    return RowQuestion(row, candidates, only_fit=None if only_fit in taken else only_fit)
