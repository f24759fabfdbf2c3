"""Cells as people type them, to values. A cell that is wrong or ambiguous is refused with its cause, never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal

from django.utils import timezone

from common.findings import Refusal, text

DateOrder = Literal["ymd", "dmy", "mdy"]

_NARROW = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\u3000\u00a0\u2009\u202f"), ord(" "))
    | dict.fromkeys(map(ord, "‐‑‒–—―−"), ord("-"))
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_SEXES: dict[str, Literal["M", "F"]] = {
    **dict.fromkeys(("m", "male", "man", "men", "boy", "男", "男子", "男性", "男生"), "M"),
    **dict.fromkeys(
        ("f", "w", "female", "woman", "women", "girl", "女", "女子", "女性", "女生"), "F"
    ),
}
_YES = {"yes", "y", "true", "t", "1", "是", "有", "同意", "已同意", "已签", "已签字", "√", "✓", "✔"}
_NO = {"no", "n", "false", "f", "0", "否", "不", "不同意", "拒绝", "未签", "未签字", "×", "✗"}
_NOTHING = {"", "-", "--", "---", "/", "n/a", "na", "null", "none", "nan", "无"}
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_WEEKDAY = re.compile(
    r"\b(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?\b|(星期|周)[一二三四五六日天]"
)
_TIME = re.compile(r"[ t]\s*\d{1,2}:\d\d(:\d\d(\.\d+)?)?\s*([ap]m)?\s*(z|[+-]\d\d:?\d\d)?$")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def narrow(cell: str) -> str:
    """Full-width letters, digits and signs as their ASCII forms, trimmed. Unlike NFKC, it keeps ½."""
    return (cell if cell.isascii() else cell.translate(_NARROW)).strip()


def is_blank(cell: str) -> bool:
    """Empty, or one of the marks that people put for nothing, such as a dash."""
    return narrow(cell).casefold() in _NOTHING


def one_line(cell: str) -> str:
    """Text with single spaces in place of line breaks and control characters."""
    return " ".join(_CONTROLS.sub(" ", unicodedata.normalize("NFC", cell)).split())


def tidy_name(cell: str) -> str:
    """`王　伟` is 王伟, and any dot between the parts of 艾力·买买提 is the middle dot."""
    name = one_line(narrow(cell)).replace("’", "'")
    if name.isascii():
        return name
    name = re.sub(f"(?<=[{_HAN}]) ?[·•・‧∙⋅･.] ?(?=[{_HAN}])", "·", name)
    return re.sub(f"(?<=[{_HAN}]) (?=[{_HAN}])", "", name)


def parse_integer(cell: str) -> int:
    """Also `1,850`, `1 850` and `1850.0`. `1.850` could be either of two numbers, and is refused."""
    found = re.fullmatch(
        r"([+-]?(?:[0-9]{1,12}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3}){1,3}))(?:[.,]00?)?", narrow(cell)
    )
    if not found:
        raise Refusal(text("“%(value)s” is not a whole number.", value=cell[:40]))
    return int(re.sub("[, '’]", "", found[1]))


def parse_money(cell: str) -> Decimal:
    plain = narrow(cell).strip("¥￥元 ")
    if found := re.fullmatch(
        r"([0-9]{1,12}|[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,3})(?:[.,]([0-9]{1,2}))?", plain
    ):
        return Decimal(re.sub("[, ]", "", found[1]) + (f".{found[2]}" if found[2] else ""))
    raise Refusal(text("“%(value)s” is not an amount in yuan, such as 1200.50.", value=cell[:40]))


def parse_sex(cell: str) -> Literal["M", "F"]:
    if sex := _SEXES.get(narrow(cell).casefold()):
        return sex
    raise Refusal(text("“%(value)s” is not a sex. Write M or F.", value=cell[:40]))


def parse_yes_no(cell: str) -> bool:
    word = narrow(cell).casefold()
    if word not in _YES and word not in _NO:
        raise Refusal(text("“%(value)s” is neither yes nor no.", value=cell[:40]))
    return word in _YES


def parse_date(cell: str, order: DateOrder | None = None) -> date:
    """`order`, from `date_order`, settles a date such as 03/04/2025."""
    readings = date_readings(cell)
    days = set(readings.values())
    if len(days) == 1:
        return days.pop()
    if order in readings:
        return readings[order]
    if days:
        raise Refusal(
            text(
                "“%(value)s” could be more than one date. Write it as 2025-03-07.", value=cell[:40]
            )
        )
    raise Refusal(text("“%(value)s” is not a date. Write it as 2025-03-07.", value=cell[:40]))


def date_order(cells: Iterable[str]) -> DateOrder | None:
    """The one order that fits all of a column's dates, if there is one: 25/03/2025 shows how to read 03/04/2025."""
    orders: set[DateOrder] = {"ymd", "dmy", "mdy"}
    for cell in set(cells):
        if re.match(r"[0-9]{1,2}[-/. ]+[0-9]{1,2}[-/. ]", narrow(cell)) and (
            readings := date_readings(cell)
        ):
            orders &= readings.keys()
    return orders.pop() if len(orders) == 1 else None


def parse_birth(cell: str, order: DateOrder | None = None) -> str:
    """`2010-03-07`, or `2010` where the cell gives no day (`2010`, `2010/00/00`, `2010年3月`)."""
    year = re.fullmatch(
        r"([0-9]{4})(?:[-/.年 ]+(?:[0-9]{1,2}月?)?|[-/. ]+[0-9]{1,2}[-/. ]+0*|0000)?", narrow(cell)
    )
    year = year or re.fullmatch(r"00[-/.][0-9]{2}[-/.]([0-9]{4})", cell)
    birth = year[1] if year else parse_date(cell, order).isoformat()
    if not "1900" <= birth <= timezone.localdate().isoformat():
        raise Refusal(text("“%(value)s” cannot be a date of birth.", value=cell[:40]))
    return birth


def date_readings(cell: str) -> dict[DateOrder, date]:
    """Every date that the cell could mean, by the order of its parts."""
    plain = narrow(cell[:60]).casefold()
    if re.fullmatch(
        r"[1-6][0-9]{4}(\.0+)?", plain
    ):  # A spreadsheet's day number, from a cell that lost its format.
        return {"ymd": _SPREADSHEET_EPOCH + timedelta(int(plain[:5]))}
    plain = re.sub(r"(?<=[0-9])(st|nd|rd|th)\b|\bof\b", "", _WEEKDAY.sub("", _TIME.sub("", plain)))
    plain = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", plain)
    parts = re.findall(r"[0-9]+|[^-0-9/.,年月日号 ]+", plain)
    if len(parts) != 3:
        return {}
    orders: tuple[DateOrder, ...] = ("ymd",) if "年" in plain else ("ymd", "dmy", "mdy")
    readings = {}
    for order in orders:
        with suppress(ValueError):
            readings[order] = _date_of(*(parts[order.index(letter)] for letter in "ymd"))
    if len(parts[2]) == 2 and len(parts[0]) <= 2 and parts[1].isalpha() and "dmy" in readings:
        return {"dmy": readings["dmy"]}  # 07-Mar-25, as spreadsheets show it.
    return readings


def _date_of(year: str, month: str, day: str) -> date:
    named = [
        number
        for number, name in enumerate(_MONTHS, 1)
        if len(month) >= 3 and name.startswith(month)
    ]
    if len(year) not in (2, 4) or len(day) > 2 or (len(month) > 2 and not named):
        raise ValueError(year)
    full_year = int(year)
    if len(year) == 2:
        full_year += 2000 if 2000 + full_year <= timezone.localdate().year + 10 else 1900
    if full_year < 1900:
        raise ValueError(year)
    return date(full_year, named[0] if named else int(month), int(day))
