"""The titles that a player may hold, and the ways in which people spell them."""

from itertools import product

from players.names import fold
from rating_engine import TITLES

_GRADES = (*"一二三四五六七八九十", "十一", "十二", "十三", "十四", "十五")
GRADED_TITLES = tuple(f"{grade}级棋士" for grade in _GRADES)
_CHINESE_TITLES = (
    "特级大师",
    "国家大师",
    "大师",
    "国际特级大师",
    "国际大师",
    "棋联大师",
    "候补大师",
    "棋联候补大师",
    "女子特级大师",
    "女子国际特级大师",
    "女子国际大师",
    "女子棋联大师",
    "女子候补大师",
    "国际级运动健将",
    "国际健将",
    "运动健将",
    "健将",
    "一级运动员",
    "二级运动员",
    "三级运动员",
)
_CHESS_ABBREVIATIONS = ("GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM")
_HONORARY_AND_ARENA_TITLES = ("WH", "AGM", "AIM", "AFM", "ACM")
# As FIDE's lists and pairing programs shorten them.
_SHORT_FORMS = {
    "g": "GM",
    "m": "IM",
    "f": "FM",
    "c": "CM",
    "wg": "WGM",
    "wm": "WIM",
    "wf": "WFM",
    "wc": "WCM",
}
_DRAUGHTS_ABBREVIATIONS = ("GMI", "MI", "MF", "GMN", "MN", "CMF", "GMIF", "MIF", "MFF", "CMFF")
OTHER_TITLES = (
    *_CHINESE_TITLES,
    *_CHESS_ABBREVIATIONS,
    *_HONORARY_AND_ARENA_TITLES,
    *_DRAUGHTS_ABBREVIATIONS,
)


def _titles_by_spelling() -> dict[str, str]:
    """Returns each official title under every folded spelling of it."""
    titles = {fold(title): title for title in (*TITLES, *OTHER_TITLES)}
    for digits, grade in enumerate(_GRADES, 1):
        for prefix, numeral, suffix in product(("", "业余", "棋协"), (grade, digits), ("", "棋士")):
            titles[f"{prefix}{numeral}级{suffix}"] = f"{grade}级棋士"
    titles["候补棋协"] = "候补棋协大师"
    titles["棋协候补大师"] = "候补棋协大师"
    return titles | _SHORT_FORMS


TITLES_BY_SPELLING = _titles_by_spelling()
