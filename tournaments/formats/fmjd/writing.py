"""Writes an FMJD report in CSV: the players in order of place, with cells such as `2/23w`."""

from common.spreadsheets.cells import one_line
from common.spreadsheets.writing import csv_bytes
from rating_engine import RULEBOOKS
from tournaments.byes import bye_halves
from tournaments.formats.shared.facts import label_lines
from tournaments.formats.shared.scorecards import ScorecardGame, Scorecards
from tournaments.report import Report, ReportEntrant

# The field under each header. Birth dates and consent stay in the office.
_FMJD_COLUMNS = {
    "FMJD-id": "fmjd_id",
    "Title": "title",
    "Name": "name",
    "Cn": "club",
    "FMJD": "fmjd",
}
_OFFICE_COLUMNS = {
    "S.No.": "no",
    "Rank": "rank",
    "Sex": "sex",
    "ID": "id",
    "Rtg": "rating",
    "Guest": "guest",
    "Club": "club",  # Cn is read as a federation.
}


def write_fmjd(report: Report) -> bytes:
    cards = Scorecards(report)
    byes = bye_halves(report)
    points_for_win = RULEBOOKS[report.system].points_for_win if report.system in RULEBOOKS else 2
    players = sorted(
        report.players,
        key=lambda player: (player.rank is None, player.rank, -cards.total(player.no), player.no),
    )
    places = {player.no: place for place, player in enumerate(players, 1)}
    columns = range(len(cards.column_rounds))

    titles = ["FMJD-report", *label_lines(report), *cards.label_lines()]
    rows: list[list[object]] = [[one_line(title)] for title in titles]
    round_headers = [f"R{column + 1}" for column in columns]
    rows.append(["Pl", *_FMJD_COLUMNS, *round_headers, "Pt", *_OFFICE_COLUMNS])
    for player in players:
        details = [getattr(player, field) for field in _FMJD_COLUMNS.values()]
        games = cards.games[player.no]
        results = [_result_cell(games.get(column), places, points_for_win) for column in columns]
        score = cards.total(player.no) + byes.get(player.no, 0)
        total = _format_points(score, points_for_win)
        rows.append([places[player.no], *details, *results, total, *_office_cells(player)])
    return csv_bytes(rows)


def _format_points(half_points: int, points_for_win: int) -> str:
    return f"{half_points * points_for_win / 2:g}"


def _result_cell(game: ScorecardGame | None, places: dict[int, int], points_for_win: int) -> str:
    """Returns a round's cell. An `f` marks a game that was not played, or is not to be rated."""
    if game is None:
        return ""
    points = _format_points(game.score, points_for_win)
    mark = "" if game.played and game.rated else "f"
    return f"{points}{mark}/{places[game.opponent]}{game.colour}"


def _office_cells(player: ReportEntrant) -> list[object]:
    values = [getattr(player, field) or None for field in _OFFICE_COLUMNS.values()]
    return ["yes" if value is True else value for value in values]
