"""A report as an FMJD report, in CSV: a line a player in order of place, and cells such as `2/23w`."""

from common.spreadsheets.cells import one_line
from common.spreadsheets.writing import csv_bytes
from rating_engine import RULEBOOKS
from tournaments.formats.shared.cards import Entry, lay_out
from tournaments.formats.shared.facts import label_lines
from tournaments.report import Report, ReportEntrant

# After FMJD's own columns. Birth dates and consent stay in the office.
_MORE = {"S.No.": "no", "Rank": "rank", "Sex": "sex", "ID": "id", "Rtg": "rating", "Guest": "guest"}


def write_fmjd(report: Report) -> bytes:
    cards = lay_out(report)
    scale = RULEBOOKS[report.system].points_for_win if report.system in RULEBOOKS else 2
    players = sorted(
        report.players,
        key=lambda each: (each.rank is None, each.rank, -cards.total(each.no), each.no),
    )
    places = {player.no: place for place, player in enumerate(players, 1)}
    columns = range(len(cards.rounds))
    rows: list[list[object]] = [
        [one_line(line)] for line in ("FMJD-report", *label_lines(report), *cards.label_lines())
    ]
    rows.append(
        [
            "Pl",
            "FMJD-id",
            "Title",
            "Name",
            "Cn",
            "FMJD",
            *(f"R{each + 1}" for each in columns),
            "Pt",
            *_MORE,
        ]
    )
    for player in players:
        results = [
            _result(cards.entries[player.no].get(column), places, scale) for column in columns
        ]
        identity = [
            places[player.no],
            player.fmjd_id,
            player.title,
            player.name,
            player.club,
            player.fmjd,
        ]
        total = cards.total(player.no) + round(2 * (player.byes or 0))
        rows.append([*identity, *results, _points(total, scale), *_more(player)])
    return csv_bytes(rows)


def _points(halves: int, scale: int) -> str:
    return f"{halves * scale / 2:g}"


def _result(entry: Entry | None, places: dict[int, int], scale: int) -> str:
    """`f` marks a game that was not played, or is not to be rated."""
    if entry is None:
        return ""
    points = _points(entry.score, scale) + ("" if entry.played and entry.rated else "f")
    return f"{points}/{places[entry.opponent]}{entry.colour}"


def _more(player: ReportEntrant) -> list[object]:
    values = (getattr(player, field) for field in _MORE.values())
    return ["yes" if value is True else value or None for value in values]
