"""The office's bilingual Excel template: a sheet for the event, one for the players, and one with a row a game."""

from collections.abc import Sequence

from common.spreadsheets.reading import column_letters
from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from rating_engine import RULEBOOKS, TITLES
from tournaments.formats.crosstable.layout import HEADERS
from tournaments.formats.game_list.reading import GAME_HEADERS
from tournaments.formats.shared.facts import EVENT_LABELS
from tournaments.formats.shared.fields import FORMATS, LEVELS
from tournaments.report import Report
from tournaments.validation.contradictions import MAX_GAMES

_YES, _NO = "是", "否"
_PLAYER_FIELDS = {
    "no": "No.",
    "name": "Name",
    "id": "ID",
    "sex": "Sex",
    "birth_date": "Birth date",
    "rank": "Rank",
    "club": "Club",
    "region": "Region",
    "title": "Title",
    "consent": "Consent",
    "rating": "Rating",
    "games": "Rated games",
    "fide_id": "FIDE ID",
    "fmjd_id": "FMJD ID",
    "fmjd": "FMJD rating",
    "guest": "Guest",
    "byes": "Byes",
}
_WORDS: dict[str, dict[object, str]] = {
    "system": {system: system for system in RULEBOOKS},
    "format": {code: f"{names[0]} {code}" for code, names in FORMATS.items()},
    "level": {code: f"{names[0]} {code}" for code, names in LEVELS.items()},
    "sex": {"M": "男", "F": "女"},
    "title": {title: title for title in TITLES},
    "consent": {"yes": _YES, "no": _NO},
    "outcome": {"white": "1-0", "draw": "½-½", "black": "0-1", "none": "0-0"},
    **{
        field: {False: _NO, True: _YES}
        for field in ("guest", "played", "rated", "founding", "organiser_qualified")
    },
    **{
        field: {False: _NO, True: _YES}
        for field in ("chief_arbiter_signed", "pairing_officer_signed")
    },
}
_HINTS = {
    "system": "chess-amateur 业余；chess-local 地方；draughts-100 百格；draughts-64 六十四格",
    "start": "例 e.g. 2025-03-01",
    "end": "例 e.g. 2025-03-07",
    "stages": "预赛加决赛为 2 / 2 for preliminaries and a final",
    "authority": "例 e.g. 广东/深圳",
    "cm": "仅地方等级分 / local chess only",
    "annex": "仅地方等级分 / local chess only",
    "founding": "仅国际跳棋 / draughts only",
    "entry_fees": "元，仅业余等级分 / yuan, amateur chess only",
}
_PLAYERS_HELP = [
    "棋手 Players",
    "编号为本次比赛的序号；棋手编号见棋手名册，新棋手留空。",
    "No. is the start number. ID is the register's number; leave it blank for a newcomer.",
]
_GAMES_HELP = [
    "对局 Games",
    "每局一行，轮空不填。结果为 1-0、½-½、0-1；弃权时“实际对局”填“否”；双方弃权为 0-0。",
    "One row a game, without byes. For a forfeit, set Played to 否 (no); 0-0 is a double forfeit.",
]


def write_template(report: Report | None = None) -> bytes:
    """Blank, or filled in from a report."""
    report = report or Report()
    players = {field: f"{HEADERS[field][0]} {english}" for field, english in _PLAYER_FIELDS.items()}
    games = {field: " ".join(names[:2]) for field, names in GAME_HEADERS.items()}
    return xlsx_bytes(
        [
            _event_page(report),
            _list_page(
                _PLAYERS_HELP,
                players,
                report.players,
                ("name", "id", "fide_id", "fmjd_id", "birth_date"),
            ),
            _list_page(_GAMES_HELP, games, report.games, ("outcome",)),
        ]
    )


def _cell(record: object, field: str) -> object:
    value = getattr(record, field)
    if field == "entry_fees" and value is not None:
        return str(value)
    return _WORDS.get(field, {}).get(value, value)


def _event_page(report: Report) -> OutputSheet:
    rows = [
        (" ".join(names[:2]), _cell(report, field), _HINTS.get(field))
        for field, names in EVENT_LABELS.items()
    ]
    choices = {
        f"B{row}": list(_WORDS[f].values()) for row, f in enumerate(EVENT_LABELS, 2) if f in _WORDS
    }
    return OutputSheet(
        "赛事 Event",
        ["栏目 Item", "内容 Value", "说明 Help"],
        rows,
        widths=(42, 36, 76),
        choices=choices,
    )


def _list_page(
    titles: list[str], headers: dict[str, str], records: Sequence[object], texts: Sequence[str]
) -> OutputSheet:
    letters = {field: column_letters(column) for column, field in enumerate(headers)}
    first = len(titles) + 2
    return OutputSheet(
        titles[0],
        list(headers.values()),
        ([_cell(record, field) for field in headers] for record in records),
        titles=titles,
        widths=[len(header.encode("gbk")) + 3 for header in headers.values()],
        text_columns=[column for column, field in enumerate(headers) if field in texts],
        choices={
            f"{c}{first}:{c}{MAX_GAMES}": list(_WORDS[f].values())
            for f, c in letters.items()
            if f in _WORDS
        },
    )
