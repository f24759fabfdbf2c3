"""A report as a TRF. What the format has no place for goes into comment lines, which only the office reads."""

import json
from collections.abc import Iterator

import msgspec

from common.findings import Refusal, text
from common.spreadsheets.cells import one_line
from tournaments.formats.shared.cards import Cards, Entry, lay_out
from tournaments.formats.shared.facts import label_lines
from tournaments.formats.trf.reading import NATIONAL_ROW
from tournaments.report import Report, ReportEntrant

MAX_START_NUMBER = 9999
_WIDTHS = {"name": 33, "club": 3, "fide_id": 11, "id": 11}
_IN_COLUMNS = {"no", "sex", "rating", "birth_date", "rank"}
_TYPES = {
    "swiss": "Individual: Swiss-System",
    "round-robin": "Individual: Round-Robin",
    "team": "Team",
    "match": "Match",
    "scheveningen": "Scheveningen",
}


def write_trf(report: Report) -> bytes:
    if any(player.no > MAX_START_NUMBER for player in report.players):
        raise Refusal(
            text("A TRF cannot hold a start number above %(limit)s.", limit=MAX_START_NUMBER)
        )
    cards, players = lay_out(report), sorted(report.players, key=lambda player: player.no)
    own_lines = ("name", "place", "start", "end", "format", "chief_arbiter", "rounds", "program")
    comments = [
        *label_lines(report, leaving=own_lines),
        *cards.label_lines(),
        *filter(None, map(_remainder, players)),
    ]
    lines = [
        *_header(report),
        *(f"### {one_line(comment)}" for comment in comments),
        *(_player_line(player, cards) for player in players),
        *(
            _identity(NATIONAL_ROW, player, "id").rstrip()
            for player in players
            if _fitted(player, "id")
        ),
    ]
    return "".join(f"{line}\r\n" for line in lines).encode()


def _header(report: Report) -> Iterator[str]:
    timed = report.minutes is not None and report.increment is not None
    values = {
        "012": report.name,
        "022": report.place,
        "042": report.start and f"{report.start:%Y/%m/%d}",
        "052": report.end and f"{report.end:%Y/%m/%d}",
        "062": len(report.players),
        "092": report.format and _TYPES[report.format],
        "102": report.chief_arbiter,
        "122": timed and f"{report.minutes} min + {report.increment} sec",
        "142": report.rounds,
        "182": report.program,
    }
    return (f"{code} {one_line(str(value))}" for code, value in values.items() if value)


def _fitted(player: ReportEntrant, field: str) -> str:
    """The value, if its columns can hold it exactly. A name alone is cut to fit."""
    value = one_line(getattr(player, field) or "")
    if field == "name":
        return value[: _WIDTHS[field]]
    return (
        value
        if len(value) <= _WIDTHS[field] and value.isascii() and value.isalnum() and value.strip("0")
        else ""
    )


def _identity(code: str, player: ReportEntrant, id_field: str) -> str:
    sex = {"M": "m", "F": "w", None: ""}[player.sex]
    birth = f"{player.birth_date}/00/00"[:10].replace("-", "/") if player.birth_date else ""
    return (
        f"{code} {player.no:4} {sex:1}    {_fitted(player, 'name'):33} {player.rating or '':>4} "
        f"{_fitted(player, 'club'):3} {_fitted(player, id_field):>11} {birth:10}"
    )


def _player_line(player: ReportEntrant, cards: Cards) -> str:
    entries = cards.entries[player.no]
    results = "".join(_result(entries.get(column)) for column in range(len(cards.rounds)))
    points = f"{cards.total(player.no) / 2 + (player.byes or 0):4.1f}"[:4]
    rank = player.rank if player.rank and player.rank <= MAX_START_NUMBER else ""
    return f"{_identity('001', player, 'fide_id')} {points} {rank:>4}{results}"


def _result(entry: Entry | None) -> str:
    if entry is None:
        return "  0000 - Z"
    signs = "-D+" if not entry.played else "0=1" if entry.rated else "LDW"
    return f"  {entry.opponent:4} {entry.colour} {signs[entry.score]}"


def _remainder(player: ReportEntrant) -> str:
    rest = {
        field: value
        for field, value in msgspec.to_builtins(player).items()
        if field not in _IN_COLUMNS and not (field in _WIDTHS and _fitted(player, field) == value)
    }
    return f"Player {json.dumps({'no': player.no} | rest, ensure_ascii=False)}" if rest else ""
