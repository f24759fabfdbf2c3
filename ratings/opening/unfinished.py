"""Reads the table of results towards first ratings that may come with an opening list (D9)."""

from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal

from common.findings import Finding, Refusal, text
from players.facts import cells
from players.importing.columns import FoundTables
from players.importing.register_files import refuse_errors
from players.importing.widgets import CellWidget, DateCellWidget
from players.merged import kept_records
from players.models import Player
from players.names import names_agree
from rating_engine.formulas import Score
from rating_engine.rulebook import Rulebook
from rating_engine.values import Performance
from ratings.opening import columns
from ratings.opening.loading import UnfinishedResults
from ratings.opening.rows import ParsedRow, parse_rows

REQUIRED_COLUMNS = ("id", "end", "games", "score", "average")


def read_unfinished(
    rulebook: Rulebook,
    source: FoundTables,
    *,
    id_prefix: str,
    rated_players: Collection[int],
    findings: list[Finding],
) -> dict[int, UnfinishedResults]:
    """Returns the results by player, and adds to `findings`. Refuses a table with any error."""
    if not rulebook.pools_first_ratings:
        raise Refusal(text("This system does not collect results towards a first rating."))
    table_findings = list(source.findings)
    all_rows = parse_rows(source, _widgets(id_prefix), table_findings)
    rows = [row for row in all_rows if not row.has_errors]
    records = Player.objects.filter(number__among={row["id"] or "" for row in rows})
    by_number = {record.number: record for record in records}
    kept = kept_records(by_number.values())

    results: dict[Player, list[Performance]] = defaultdict(list)
    for row in rows:
        record = by_number.get(row["id"])
        # A merged number stands for the kept record (G18).
        player = kept.get(record.pk, record) if record else None
        is_rated = player is not None and player.pk in rated_players
        _check_row(rulebook, row, record, is_rated)
        if player and not row.has_errors:
            results[player].append(_performance_in(rulebook, row))

    for finding in table_findings:
        place = text("results, %(place)s", place=finding.where)
        findings.append(Finding(finding.severity, finding.code, finding.message, place))
    refuse_errors(findings)
    return {
        player.pk: UnfinishedResults(
            female=player.sex == Player.Sex.FEMALE,
            results=sorted(performances, key=lambda result: result.end),
        )
        for player, performances in results.items()
    }


def _widgets(id_prefix: str) -> dict[str, CellWidget]:
    return {
        "id": CellWidget(lambda cell: id_prefix + cells.parse_number(cell)),
        "name": CellWidget(cells.parse_name),
        "end": DateCellWidget(columns.parse_past_date),
        "games": CellWidget(columns.parse_games),
        "score": CellWidget(columns.parse_score),
        "average": CellWidget(cells.parse_rating),
        "rating": CellWidget(cells.parse_rating),
    }


def _check_row(rulebook: Rulebook, row: ParsedRow, record: Player | None, is_rated: bool) -> None:
    """Adds the row's first error to it, if it has one."""
    empty_columns = [column for column in REQUIRED_COLUMNS if not row[column]]
    if empty_columns:
        row.add_error(empty_columns[0], text("This cell may not be empty or 0."))
    elif record is None:
        row.add_error("id", text("Nobody in the register has the number %(id)s.", id=row["id"]))
    elif row["name"] and not names_agree(row["name"], record.name):
        row.add_error("name", text("In the register, %(id)s has another name.", id=record))
    elif is_rated:
        message = text("%(id)s has a rating on this list, and needs no first one.", id=record)
        row.add_error("id", message)
    elif not _is_possible_score(rulebook, row):
        message = text(
            "No such score is possible, with %(win)s for a win.", win=rulebook.points_for_win
        )
        row.add_error("score", message)


def _is_possible_score(rulebook: Rulebook, row: ParsedRow) -> bool:
    halves = _halves_scored(rulebook, row)
    if halves % 1 or halves > 2 * row["games"]:
        return False
    return _calculate_rating(rulebook, row, int(halves)) <= cells.HIGHEST_RATING


def _performance_in(rulebook: Rulebook, row: ParsedRow) -> Performance:
    halves = int(_halves_scored(rulebook, row))
    return Performance(
        event=None,
        end=row["end"],
        games=row["games"],
        halves=halves,
        average=row["average"],
        rating=row["rating"] or _calculate_rating(rulebook, row, halves),
    )


def _halves_scored(rulebook: Rulebook, row: ParsedRow) -> Decimal:
    return row["score"] * 2 / rulebook.points_for_win


def _calculate_rating(rulebook: Rulebook, row: ParsedRow, halves: int) -> int:
    score = Score(games=row["games"], halves=halves, average=row["average"])
    return rulebook.swiss_first_rating(score).rating
