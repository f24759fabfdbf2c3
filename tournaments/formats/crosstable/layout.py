"""A crosstable's header: which column holds what. To teach the office another header, add it to `HEADERS`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from common.spreadsheets.headers import Aliases, header_key
from tournaments.formats.crosstable.marks import round_marks

HEADERS = {
    "name": [
        *(
            "姓名",
            "棋手",
            "选手",
            "运动员",
            "棋手姓名",
            "选手姓名",
            "运动员姓名",
            "名字",
            "Player",
            "Player name",
        ),
        *("Full name", "Naam", "Nom", "Nombre", "Nome", "Teilnehmer", "Spieler", "Имя", "ФИО"),
    ],
    "no": [
        *(
            "编号",
            "签号",
            "抽签号",
            "赛号",
            "参赛号",
            "参赛编号",
            "起始号",
            "号码",
            "編號",
            "S.No.",
            "Start no",
        ),
        *("Start number", "Seed", "Nr", "SNr", "Num", "Number", "No.Ini.", "Ном."),
    ],
    "serial": ["序号", "序", "#", "N"],
    "place": ["Pl", "Pos", "Position", "Plaats", "Platz"],
    "rank": ["名次", "排名", "最终名次", "Rk", "Rg", "Rang", "Final rank", "Место"],
    "byes": ["轮空次数"],
    "sex": ["性别", "性別", "Gender"],
    "rating": ["等级分", "等級分", "赛前等级分", "Rtg", "Elo", "RtgN", "RtgI", "Rtng", "Рейт"],
    "fmjd": ["国际等级分", "FMJD rating"],
    "id": ["棋手编号", "注册号", "注册编号", "会员号", "会员证号", "ID No", "Register number"],
    "fide_id": ["国际棋联编号", "FIDE No"],
    "fmjd_id": ["国际跳联编号"],
    "title": ["称号", "等级称号", "棋士等级"],
    "birth_date": [
        "出生日期",
        "出生年份",
        "出生年月",
        "出生年",
        "生日",
        "Birthday",
        "Birth year",
        "Birth",
        "Born",
    ],
    "club": [
        "单位",
        "單位",
        "代表队",
        "参赛单位",
        "学校",
        "俱乐部",
        "队名",
        "Club/City",
        "Team",
        "School",
    ],
    "federation": ["FED", "Cn", "Country", "国家", "协会"],
    "region": ["地区", "所属地区"],
    "consent": ["同意公开", "同意"],
    "guest": ["外籍或未注册", "特邀"],
    "games": ["已有局数", "Rated games"],
    "points": [
        "积分",
        "積分",
        "总分",
        "总积分",
        "得分",
        "Pts",
        "Pt",
        "Total",
        "Score",
        "Pkt",
        "Punten",
        "Очки",
    ],
}
COLUMNS = Aliases(HEADERS)
# Under a round's own header. Of several result columns, the first kind here is read.
_ROUND_PARTS = {
    "opponent": ["对手", "對手", "对手号", "对手编号", "对手序号", "对方", "Opp"],
    "colour": ["先后", "先后手", "执子", "颜色", "Color", "Col"],
    "result": ["结果", "得分", "成绩", "胜负", "本轮得分", "Res"],
    "points": ["积分", "積分", "累计", "累积分", "累计积分", "Pts", "Score", "Total"],
}
ROUND_PARTS = Aliases(_ROUND_PARTS)
_ROUND_WORD = "(?:rd|rnd|r|round|ronde|runde|ronda|rodada|turno|kolo|тур)"
_ROUND = re.compile(
    rf"(?:{_ROUND_WORD}|第)?([0-9]{{1,3}}|[一二三四五六七八九十]{{1,3}})(?:(?:st|nd|th)?{_ROUND_WORD}|[轮輪](?:{_ROUND_WORD}[0-9]+)?)?"
)


class Round(NamedTuple):
    number: int  # In a grid, the opponent's.
    columns: list[int]  # In reading order: opponent, colour, result.


class Layout(NamedTuple):
    columns: dict[str, int]
    rounds: list[Round]
    is_grid: bool = False
    height: int = 1  # Of the header.


def cell_at(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def printed_in(row: list[str], round_: Round) -> str:
    if len(round_.columns) == 1:
        return cell_at(row, round_.columns[0])
    return " ".join(row[column] for column in round_.columns if column < len(row)).strip()


@lru_cache(maxsize=4096)
def column_role(cell: str) -> str | None:
    return COLUMNS.field(cell)


def round_number(cell: str) -> int | None:
    found = _ROUND.fullmatch(header_key(cell))
    if not found:
        return None
    if found[1].isdigit():
        return int(found[1])
    tens, ten, units = found[1].rpartition("十")
    return (10 * (_digit(tens) or 1) if ten else 0) + _digit(units)


def _digit(numeral: str) -> int:
    return "一二三四五六七八九".find(numeral) + 1 if numeral else 0


def layout_at(rows: list[list[str]], index: int) -> Layout | None:
    """The layout whose header starts at this row. One without rounds is a table of standings."""
    header = rows[index]
    if not any(column_role(cell) == "name" for cell in header if cell and not cell[0].isdigit()):
        return None
    below = [row for row in rows[index + 1 : index + 40] if any(row)]
    parts = [ROUND_PARTS.field(cell) for cell in below[0]] if below else []
    if "opponent" in parts:
        height = rows.index(below[0], index + 1) - index + 1
        return Layout(_columns(header), _rounds_over(header, parts), height=height)
    above = next((row for row in reversed(rows[max(index - 2, 0) : index]) if any(row)), [])
    if rounds := _rounds_in_parts(header, above):
        taken = {column for round_ in rounds for column in round_.columns}
        return Layout(
            _columns(["" if column in taken else cell for column, cell in enumerate(header)]),
            rounds,
        )
    rounds = _rounds(header, max(map(len, [header, *below]))) or _named_opponents(header, below)
    return Layout(_columns(header), rounds, _is_grid(header, rounds, below))


def _columns(header: list[str]) -> dict[str, int]:
    """Of two columns with one meaning, such as RtgN and RtgI, the first is read."""
    return {
        role: column
        for column, cell in reversed(list(enumerate(header)))
        if (role := column_role(cell))
    }


def _spans(header: list[str], width: int) -> list[Round]:
    """Each round's column, and the unnamed ones after it."""
    rounds: list[Round] = []
    for column in range(width):
        cell = cell_at(header, column)
        if cell and (number := round_number(cell)):
            rounds.append(Round(number, [column]))
        elif not cell and rounds and rounds[-1].columns[-1] == column - 1:
            rounds[-1].columns.append(column)
    return rounds


def _rounds(header: list[str], width: int) -> list[Round]:
    rounds = _spans(header, width)
    if any(
        not header_key(header[each.columns[0]]).isdigit() for each in rounds
    ):  # Then a bare number is a tie-break.
        rounds = [each for each in rounds if not header_key(header[each.columns[0]]).isdigit()]
    if len(rounds) > 1:
        del rounds[-1].columns[len(rounds[-2].columns) :]
    return sorted(rounds)


def _rounds_over(header: list[str], parts: list[str | None]) -> list[Round]:
    """A record sheet: each round's name stands over 对手 and 积分, once or repeated."""
    named: dict[int, dict[str | None, int]] = {}
    for number, columns in _spans(header, max(len(header), len(parts))):
        for column in columns:
            named.setdefault(number, {}).setdefault(
                parts[column] if column < len(parts) else None, column
            )
    rounds = []
    for number, found in named.items():
        order = ("opponent", "colour", "result" if "result" in found else "points")
        if "opponent" in found:
            rounds.append(Round(number, [found[part] for part in order if part in found]))
    return rounds


def _rounds_in_parts(header: list[str], above: list[str]) -> list[Round]:
    """对手 and 积分 beside 姓名: with the round's name in the row above, in the same cell (第1轮对手), or nowhere."""
    split = [re.split(r"(?<=[轮輪])|(?<=[0-9])(?![0-9轮輪])", cell, maxsplit=1) for cell in header]
    parts = [ROUND_PARTS.field(cell[-1]) for cell in split]
    if "opponent" not in parts:
        return []
    named = [cell[0] for cell in split]
    counted = [
        str(parts[: column + 1].count("opponent")) if part else "-"
        for column, part in enumerate(parts)
    ]
    return _rounds_over(above, parts) or _rounds_over(named, parts) or _rounds_over(counted, parts)


def _named_opponents(header: list[str], below: list[list[str]]) -> list[Round]:
    """A grid whose columns are headed by the players' own names."""
    names = [header_key(cell_at(row, _columns(header)["name"])) for row in below]
    keys = {
        column: header_key(cell)
        for column, cell in enumerate(header)
        if cell and not column_role(cell)
    }
    return [
        Round(names.index(key) + 1, [column])
        for column, key in keys.items()
        if names.count(key) == 1
    ]


def _is_grid(header: list[str], rounds: list[Round], below: list[list[str]]) -> bool:
    """Bare numbers head either the opponents of a grid or the rounds of a Swiss; the cells tell which."""
    cell = header[rounds[0].columns[0]] if rounds else "R1"
    if round_number(cell) and not header_key(cell).isdigit():
        return False
    marks = [
        each[0]
        for row in below
        for round_ in rounds
        if (each := round_marks(printed_in(row, round_)))
    ]
    return 4 * sum(bool(mark.colour) or (mark.opponent or 0) > 2 for mark in marks) <= len(marks)


def mapped_layout(roles: Mapping[int, str]) -> Layout:
    """The layout that an arbiter gave, column by column. Rounds are numbered from the left."""
    columns: dict[str, int] = {}
    rounds: list[Round] = []
    for column, role in sorted(roles.items()):
        if role in ("round", "opponent", "grid"):
            rounds.append(Round(len(rounds) + 1, [column]))
        elif role in ("colour", "result") and rounds:
            rounds[-1].columns.insert(1 if role == "colour" else 3, column)
        elif role in HEADERS:
            columns.setdefault(role, column)
    return Layout(columns, rounds, is_grid="grid" in roles.values())
