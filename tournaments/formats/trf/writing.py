"""Writes a TRF. What the format has no place for goes into comments that only the office reads."""

import json
from collections.abc import Iterator

import msgspec

from common.findings import Refusal, text
from common.spreadsheets.cells import one_line
from tournaments.byes import Bye, bye_halves, join_byes, total_of
from tournaments.formats.shared.facts import label_lines
from tournaments.formats.shared.scorecards import ScorecardGame, Scorecards
from tournaments.formats.trf.byes import ByeLetters, place_byes
from tournaments.formats.trf.columns import FIRST_ROUND, NATIONAL_CODE, PLAYER_CODE, ROUND_WIDTH
from tournaments.report import Report, ReportEntrant

MAX_START_NUMBER = 9999

_FACTS_WITH_OWN_LINE = {
    "name",
    "place",
    "start",
    "end",
    "format",
    "chief_arbiter",
    "program",
}
_FIELDS_THAT_ALWAYS_FIT = {"no", "sex", "rating", "birth_date", "rank"}
_TEXT_WIDTHS = {"name": 33, "fide_id": 11, "id": 11}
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
    byes = place_byes(report, cards)
    bye_scores = bye_halves(report)
    players = sorted(report.players, key=lambda player: player.no)
    # To other programs, each column is a round.
    rounds = max(report.rounds or 0, len(cards.column_rounds))
    with_own_line = _FACTS_WITH_OWN_LINE | ({"rounds"} if rounds == report.rounds else set())
    comments = [*label_lines(report, skip=with_own_line), *cards.label_lines()]
    for player in players:
        comments += _player_comment(player, byes.get(player.no, {}), cards)
    national_lines = [_national_line(player) for player in players if _has_national_line(player)]

    lines = list(_header_lines(report, rounds))
    lines += _round_dates_line(report, len(cards.column_rounds))
    if national_lines:
        lines.append(f"172 {NATIONAL_CODE} NRO")  # The only ratings are the national ones.
    lines += [f"### {one_line(comment)}" for comment in comments]
    for player in players:
        halves = cards.total(player.no) + bye_scores.get(player.no, 0)
        lines.append(_player_line(player, halves) + _results(player, cards, byes))
    lines += national_lines
    return "".join(f"{line}\r\n" for line in lines).encode()


def _header_lines(report: Report, rounds: int) -> Iterator[str]:
    has_time_control = report.minutes is not None and report.increment is not None
    values = {
        "012": report.name,
        "022": report.place,
        "032": NATIONAL_CODE,
        "042": f"{report.start:%Y/%m/%d}" if report.start else None,
        "052": f"{report.end:%Y/%m/%d}" if report.end else None,
        "062": len(report.players),
        "092": _TYPES[report.format] if report.format else None,
        "102": report.chief_arbiter,
        "122": f"{report.minutes} min + {report.increment} sec" if has_time_control else None,
        "142": rounds if report.rounds else None,
        "182": report.program,
    }
    for code, value in values.items():
        if value:
            yield f"{code} {one_line(str(value))}"


def _round_dates_line(report: Report, columns: int) -> Iterator[str]:
    """Yields record 132. A report has no date for a round between the first day and the last."""
    if not (report.start and report.end and columns):
        return
    days = [report.start if report.start == report.end else None] * columns
    days[-1] = report.end
    days[0] = report.start
    cells = [f"{day:%y/%m/%d}" if day else "" for day in days]
    yield "132".ljust(FIRST_ROUND) + "".join(cell.rjust(ROUND_WIDTH) for cell in cells)


def _fit_text(player: ReportEntrant, field: str) -> str:
    """Returns the value if its columns can hold it exactly, or nothing. A name is cut to fit."""
    value = one_line(getattr(player, field) or "")
    width = _TEXT_WIDTHS[field]
    if field == "name":
        return value[:width]
    has_right_signs = value.isdigit() if field == "fide_id" else value.isalnum()
    reads_back = value.isascii() and has_right_signs and value.strip("0")
    return value if reads_back and len(value) <= width else ""


def _format_birth(birth_date: str | None) -> str:
    if not birth_date:
        return ""
    if "-" in birth_date:
        return birth_date.replace("-", "/")
    return f"{birth_date}/00/00"


def _detail_columns(player: ReportEntrant, rating: int | None, number: str) -> str:
    """Returns the columns from the start number to the date of birth."""
    sex = _SEXES[player.sex]
    name = _fit_text(player, "name")
    federation = NATIONAL_CODE if player.id else ""
    birth = _format_birth(player.birth_date)
    up_to_rating = f"{player.no:4} {sex:1}    {name:33} {rating or '':>4}"
    return f"{up_to_rating} {federation:3} {number:>11} {birth:10}"


def _has_national_line(player: ReportEntrant) -> bool:
    return bool(player.rating or _fit_text(player, "id"))


def _national_line(player: ReportEntrant) -> str:
    details = _detail_columns(player, player.rating, _fit_text(player, "id"))
    return f"{NATIONAL_CODE} {details}".rstrip()


def _player_line(player: ReportEntrant, halves: int) -> str:
    """Returns the line up to the rank. Its rating would be FIDE's, which the office lacks."""
    details = _detail_columns(player, rating=None, number=_fit_text(player, "fide_id"))
    points = f"{halves / 2:4.1f}"[:4]
    rank = player.rank if player.rank and player.rank <= MAX_START_NUMBER else ""
    return f"{PLAYER_CODE} {details} {points} {rank:>4}"


def _results(player: ReportEntrant, cards: Scorecards, byes: dict[int, ByeLetters]) -> str:
    games = cards.games[player.no]
    letters = byes.get(player.no, {})
    return "".join(
        _game_columns(games[column]) if column in games else f"  0000 - {letters.get(column, 'Z')}"
        for column in range(len(cards.column_rounds))
    )


def _game_columns(game: ScorecardGame) -> str:
    if not game.played:
        signs = _FORFEIT_SIGNS
    elif game.rated:
        signs = _RATED_SIGNS
    else:
        signs = _UNRATED_SIGNS
    return f"  {game.opponent:4} {game.colour} {signs[game.score]}"


def _player_comment(player: ReportEntrant, letters: ByeLetters, cards: Scorecards) -> Iterator[str]:
    """Yields a comment if the player has details that the columns cannot hold."""
    details = msgspec.to_builtins(player)
    if _shows_byes(player, letters, cards):
        details.pop("byes", None)
        details.pop("bye_rounds", None)
    rest = {field: value for field, value in details.items() if not _fits(player, field)}
    if rest:
        yield "Player " + json.dumps({"no": player.no} | rest, ensure_ascii=False)


def _shows_byes(player: ReportEntrant, letters: ByeLetters, cards: Scorecards) -> bool:
    """Returns whether the columns have the byes as the report does, with no round chosen here."""
    shown = [Bye(cards.column_rounds[column] or 0, letter) for column, letter in letters.items()]
    return player.bye_rounds == join_byes(shown) and player.byes == total_of(player.bye_rounds)


def _fits(player: ReportEntrant, field: str) -> bool:
    if field in _TEXT_WIDTHS:
        return _fit_text(player, field) == getattr(player, field)
    return field in _FIELDS_THAT_ALWAYS_FIT
