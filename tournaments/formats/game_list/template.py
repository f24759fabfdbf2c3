"""Writes the office's bilingual Excel template, with sheets for the event, players and games."""

from collections.abc import Sequence

from common.spreadsheets.reading import column_letters
from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from rating_engine import RULEBOOKS, TITLES
from tournaments.formats.shared.facts import EVENT_LABELS
from tournaments.formats.shared.fields import FORMATS, LEVELS
from tournaments.formats.tables.headers import GAME_HEADERS, PLAYER_HEADERS
from tournaments.report import Report
from tournaments.validation.contradictions import MAX_GAMES

_ENGLISH_PLAYER_HEADERS = {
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
    "bye_rounds": "Bye rounds",
}
# Kept as text, so that a spreadsheet does not turn 007 into 7, or 1-0 into a date.
_TEXT_FIELDS = {"name", "id", "fide_id", "fmjd_id", "birth_date", "bye_rounds", "outcome"}
_YES_NO: dict[object, str] = {False: "否", True: "是"}
# For the fields with a drop-down list: the word for each value.
_CHOICES: dict[str, dict[object, str]] = {
    "system": {system: system for system in RULEBOOKS},
    "format": {code: f"{names[0]} {code}" for code, names in FORMATS.items()},
    "level": {code: f"{names[0]} {code}" for code, names in LEVELS.items()},
    "sex": {"M": "男", "F": "女"},
    "title": {title: title for title in TITLES},
    "consent": {"yes": "是", "no": "否"},
    "outcome": {"white": "1-0", "draw": "½-½", "black": "0-1", "none": "0-0"},
    "guest": _YES_NO,
    "played": _YES_NO,
    "rated": _YES_NO,
    "founding": _YES_NO,
    "organiser_qualified": _YES_NO,
    "chief_arbiter_signed": _YES_NO,
    "pairing_officer_signed": _YES_NO,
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
    "编号为本次比赛的序号；棋手编号见棋手名册，新棋手留空。轮空轮次如 1U 4H（U 计胜，H 计和）。",
    "No. is the start number. ID is the register's number; leave it blank for a newcomer. "
    "Bye rounds are as in 1U 4H (U scores a win, H a draw).",
]
_GAMES_HELP = [
    "对局 Games",
    "每局一行，轮空不填。结果为 1-0、½-½、0-1；弃权时“实际对局”填“否”；双方弃权为 0-0。",
    "One row a game, without byes. For a forfeit, set Played to 否 (no); 0-0 is a double forfeit.",
]


def write_template(report: Report | None = None) -> bytes:
    """Returns the workbook, blank or filled in from a report."""
    report = report or Report()
    player_headers = {}
    for field, english in _ENGLISH_PLAYER_HEADERS.items():
        chinese, *_others = PLAYER_HEADERS[field]
        player_headers[field] = f"{chinese} {english}"
    game_headers = {field: _in_both_languages(names) for field, names in GAME_HEADERS.items()}
    sheets = [
        _event_sheet(report),
        _list_sheet(_PLAYERS_HELP, player_headers, report.players),
        _list_sheet(_GAMES_HELP, game_headers, report.games),
    ]
    return xlsx_bytes(sheets)


def _in_both_languages(names: list[str]) -> str:
    chinese, english, *_others = names
    return f"{chinese} {english}"


def _cell(record: object, field: str) -> object:
    value = getattr(record, field)
    if field == "entry_fees" and value is not None:
        return str(value)
    return _CHOICES.get(field, {}).get(value, value)


def _event_sheet(report: Report) -> OutputSheet:
    rows = []
    choices = {}
    for row_number, (field, labels) in enumerate(EVENT_LABELS.items(), start=2):
        rows.append((_in_both_languages(labels), _cell(report, field), _HINTS.get(field)))
        if field in _CHOICES:
            choices[f"B{row_number}"] = list(_CHOICES[field].values())
    return OutputSheet(
        "赛事 Event",
        ["栏目 Item", "内容 Value", "说明 Help"],
        rows,
        widths=(42, 36, 76),
        choices=choices,
    )


def _list_sheet(
    titles: list[str], headers: dict[str, str], records: Sequence[object]
) -> OutputSheet:
    """Returns a sheet with a row for each record. Its first title is also its name."""
    first_row = len(titles) + 2
    choices = {}
    for column, field in enumerate(headers):
        if field in _CHOICES:
            letter = column_letters(column)
            choices[f"{letter}{first_row}:{letter}{MAX_GAMES}"] = list(_CHOICES[field].values())
    return OutputSheet(
        titles[0],
        list(headers.values()),
        ([_cell(record, field) for field in headers] for record in records),
        titles=titles,
        # A Chinese character is as wide as two letters, and takes two bytes in GBK.
        widths=[len(header.encode("gbk")) + 3 for header in headers.values()],
        text_columns=[column for column, field in enumerate(headers) if field in _TEXT_FIELDS],
        choices=choices,
    )
