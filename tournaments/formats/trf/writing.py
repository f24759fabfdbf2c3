"""Writes a TRF. What the format has no place for goes into comments that only the office reads."""

import json
from collections.abc import Iterator

import msgspec

from common.findings import Refusal, text
from common.spreadsheets.cells import one_line
from tournaments.formats.shared.facts import label_lines
from tournaments.formats.shared.scorecards import ScorecardGame, Scorecards
from tournaments.formats.trf.columns import NATIONAL_CODE, PLAYER_CODE
from tournaments.report import Report, ReportEntrant

MAX_START_NUMBER = 9999

_FACTS_WITH_OWN_LINE = {
    "name",
    "place",
    "start",
    "end",
    "format",
    "chief_arbiter",
    "rounds",
    "program",
}
_FIELDS_THAT_ALWAYS_FIT = {"no", "sex", "rating", "birth_date", "rank"}
_TEXT_WIDTHS = {"name": 33, "club": 3, "fide_id": 11, "id": 11}
_SEXES = {"M": "m", "F": "w", None: ""}
_TYPES = {
    "swiss": "Individual: Swiss-System",
    "round-robin": "Individual: Round-Robin",
    "team": "Team",
    "match": "Match",
    "scheveningen": "Scheveningen",
}
# Each has the sign for a loss, a draw and a win, so a score in half points is its index.
_RATED_SIGNS = "0=1"
_UNRATED_SIGNS = "LDW"
_FORFEIT_SIGNS = "-D+"


def write_trf(report: Report) -> bytes:
    if any(player.no > MAX_START_NUMBER for player in report.players):
        message = text("A TRF cannot hold a start number above %(limit)s.", limit=MAX_START_NUMBER)
        raise Refusal(message)
    cards = Scorecards(report)
    players = sorted(report.players, key=lambda player: player.no)
    comments = [
        *label_lines(report, skip=_FACTS_WITH_OWN_LINE),
        *cards.label_lines(),
        *_player_comments(players),
    ]
    lines = list(_header_lines(report))
    lines += [f"### {one_line(comment)}" for comment in comments]
    lines += [_player_line(player, cards) for player in players]
    lines += [_national_line(player) for player in players if _fit_text(player, "id")]
    return "".join(f"{line}\r\n" for line in lines).encode()


def _header_lines(report: Report) -> Iterator[str]:
    has_time_control = report.minutes is not None and report.increment is not None
    values = {
        "012": report.name,
        "022": report.place,
        "042": f"{report.start:%Y/%m/%d}" if report.start else None,
        "052": f"{report.end:%Y/%m/%d}" if report.end else None,
        "062": len(report.players),
        "092": _TYPES[report.format] if report.format else None,
        "102": report.chief_arbiter,
        "122": f"{report.minutes} min + {report.increment} sec" if has_time_control else None,
        "142": report.rounds,
        "182": report.program,
    }
    for code, value in values.items():
        if value:
            yield f"{code} {one_line(str(value))}"


def _fit_text(player: ReportEntrant, field: str) -> str:
    """Returns the value if its columns can hold it exactly, or nothing. A name is cut to fit."""
    value = one_line(getattr(player, field) or "")
    width = _TEXT_WIDTHS[field]
    if field == "name":
        return value[:width]
    reads_back = value.isascii() and value.isalnum() and value.strip("0")
    return value if reads_back and len(value) <= width else ""


def _format_birth(birth_date: str | None) -> str:
    if not birth_date:
        return ""
    if "-" in birth_date:
        return birth_date.replace("-", "/")
    return f"{birth_date}/00/00"


def _detail_columns(player: ReportEntrant, id_field: str) -> str:
    """Returns the columns from the start number to the date of birth."""
    sex = _SEXES[player.sex]
    name = _fit_text(player, "name")
    rating = player.rating or ""
    club = _fit_text(player, "club")
    number = _fit_text(player, id_field)
    birth = _format_birth(player.birth_date)
    return f"{player.no:4} {sex:1}    {name:33} {rating:>4} {club:3} {number:>11} {birth:10}"


def _national_line(player: ReportEntrant) -> str:
    details = _detail_columns(player, id_field="id")
    return f"{NATIONAL_CODE} {details}".rstrip()


def _player_line(player: ReportEntrant, cards: Scorecards) -> str:
    details = _detail_columns(player, id_field="fide_id")
    total = cards.total(player.no) / 2 + (player.byes or 0)
    points = f"{total:4.1f}"[:4]
    rank = player.rank if player.rank and player.rank <= MAX_START_NUMBER else ""
    games = cards.games[player.no]
    columns = range(len(cards.column_rounds))
    results = "".join(_round_columns(games.get(column)) for column in columns)
    return f"{PLAYER_CODE} {details} {points} {rank:>4}{results}"


def _round_columns(game: ScorecardGame | None) -> str:
    if game is None:
        return "  0000 - Z"
    if not game.played:
        signs = _FORFEIT_SIGNS
    elif game.rated:
        signs = _RATED_SIGNS
    else:
        signs = _UNRATED_SIGNS
    return f"  {game.opponent:4} {game.colour} {signs[game.score]}"


def _player_comments(players: list[ReportEntrant]) -> Iterator[str]:
    """Yields a comment for each player with details that the columns cannot hold."""
    for player in players:
        details = msgspec.to_builtins(player)
        rest = {field: value for field, value in details.items() if not _fits(player, field)}
        if rest:
            yield "Player " + json.dumps({"no": player.no} | rest, ensure_ascii=False)


def _fits(player: ReportEntrant, field: str) -> bool:
    if field in _TEXT_WIDTHS:
        return _fit_text(player, field) == getattr(player, field)
    return field in _FIELDS_THAT_ALWAYS_FIT
