"""What the columns of a result table may be called.

To teach the office another header, add it here. Case, width, spaces and punctuation do not matter.
"""

import re
from functools import lru_cache

from common.spreadsheets.headers import Aliases, header_key

# By the column's role. The first name of each is the one that the office writes.
PLAYER_HEADERS = {
    "name": [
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
        "Full name",
        "Naam",
        "Nom",
        "Nombre",
        "Nome",
        "Teilnehmer",
        "Spieler",
        "Имя",
        "ФИО",
    ],
    "no": [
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
        "Start number",
        "Seed",
        "Nr",
        "SNr",
        "Num",
        "Number",
        "No.Ini.",
        "Ном.",
    ],
    "serial": ["序号", "序", "#", "N"],
    "place": ["Pl", "Pos", "Position", "Plaats", "Platz"],
    "rank": ["名次", "排名", "最终名次", "Rk", "Rg", "Rang", "Final rank", "Место"],
    "byes": ["轮空次数"],
    "bye_rounds": ["轮空轮次"],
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
        "团队",
        "队伍",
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
# In a table with a row for each game. The office writes the first two names of each.
GAME_HEADERS = {
    "round": ["轮次", "Round", "轮", "Rd"],
    "white": ["白方编号", "White", "白方", "先手", "White no"],
    "black": ["黑方编号", "Black", "黑方", "后手", "Black no"],
    "outcome": ["结果", "Result", "赛果", "成绩", "比分"],
    "played": ["实际对局", "Played"],
    "rated": ["计算等级分", "Rated"],
}
# Under a round's own header. Where a round has both a result and points, the result is read.
ROUND_PART_HEADERS = {
    "opponent": ["对手", "對手", "对手号", "对手编号", "对手序号", "对方", "Opp"],
    "colour": ["先后", "先后手", "执子", "颜色", "Color", "Col"],
    "result": ["结果", "得分", "成绩", "胜负", "本轮得分", "Res"],
    "points": ["积分", "積分", "累计", "累积分", "累计积分", "Pts", "Score", "Total"],
}

_PLAYER_COLUMNS = Aliases(PLAYER_HEADERS)
_ROUND_PARTS = Aliases(ROUND_PART_HEADERS)
_ROUND_WORD = "(?:rd|rnd|r|round|ronde|runde|ronda|rodada|turno|kolo|тур)"
_ROUND = re.compile(
    rf"(?:{_ROUND_WORD}|第)?"
    r"(?P<number>[0-9]{1,3}|[一二三四五六七八九十]{1,3})"
    rf"(?:(?:st|nd|th)?{_ROUND_WORD}|[轮輪](?:{_ROUND_WORD}[0-9]+)?)?"
)


@lru_cache(maxsize=4096)
def column_role(header: str) -> str | None:
    """Returns the key in `PLAYER_HEADERS` that a header names."""
    return _PLAYER_COLUMNS.field(header)


def round_part(header: str) -> str | None:
    """Returns the key in `ROUND_PART_HEADERS` that a header names."""
    return _ROUND_PARTS.field(header)


def round_number(header: str) -> int | None:
    """Returns the number in a header such as `3`, `R3`, `3.Rd` or `第三轮`."""
    found = _ROUND.fullmatch(header_key(header))
    if not found:
        return None
    number = found["number"]
    return int(number) if number.isdigit() else _chinese_number(number)


def _chinese_number(numeral: str) -> int:
    if "十" not in numeral:
        return _chinese_digit(numeral)
    tens, units = numeral.rsplit("十", maxsplit=1)
    return 10 * (_chinese_digit(tens) or 1) + _chinese_digit(units)


def _chinese_digit(numeral: str) -> int:
    return "一二三四五六七八九".find(numeral) + 1 if numeral else 0
