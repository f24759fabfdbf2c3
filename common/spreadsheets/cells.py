"""Parses cells as people type them.

A cell that is wrong or ambiguous is refused with its cause, never guessed.
"""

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

# Counted in calendar years. A year typed into a date cell becomes a day in 1905, beyond these.
YOUNGEST_AGE = 2
OLDEST_AGE = 110
IMPOSSIBLE_AGE = text(
    "“%(value)s” cannot be a date of birth: no player is that old or that young. "
    "If the cell holds only a year, format it as text, not as a date."
).template

_FULL_WIDTH_OFFSET = ord("Ａ") - ord("A")
_HALF_WIDTH_FORMS = {
    **{code: code - _FULL_WIDTH_OFFSET for code in range(ord("！"), ord("～") + 1)},
    **dict.fromkeys(map(ord, "\u3000\u00a0\u2009\u202f"), ord(" ")),
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), ord("-")),
    # Invisible characters are dropped.
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"), None),
}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")  # From text that was copied from a terminal.
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_MALE = {"m", "male", "man", "men", "boy", "男", "男子", "男性", "男生"}
_FEMALE = {"f", "w", "female", "woman", "women", "girl", "女", "女子", "女性", "女生"}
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
_ORDINAL_ENDING = re.compile(r"(?<=[0-9])(st|nd|rd|th)\b|\bof\b")
_DATE_PART = re.compile(r"[0-9]+|[^-0-9/.,年月日号 ]+")
_DATE_ORDERS: tuple[DateOrder, ...] = ("ymd", "dmy", "mdy")
# What a spreadsheet shows in a date cell that lost its format: the days since its epoch.
_DAY_NUMBER = re.compile(r"(?P<days>[1-6][0-9]{4})(\.0+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEAR_WITHOUT_DAY = re.compile(
    r"(?P<year>[0-9]{4})"
    r"(?:[-/.年 ]+(?:[0-9]{1,2}月?)?|[-/. ]+[0-9]{1,2}[-/. ]+0*|(?:0[0-9]|1[0-2])(?:00)?)?"
)
_YEAR_AFTER_ZERO_DAY = re.compile(r"00[-/.][0-9]{2}[-/.](?P<year>[0-9]{4})")

_INTEGER = re.compile(
    r"(?P<digits>[+-]?(?:[0-9]{1,12}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3}){1,3}))(?:[.,]00?)?"
)
_SCIENTIFIC = re.compile(r"[1-9]\.(?P<decimals>[0-9]{1,11})[Ee]\+(?P<exponent>[0-9]{1,2})")
_MONEY = re.compile(
    r"(?P<yuan>[0-9]{1,12}|[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,3})(?:[.,](?P<decimals>[0-9]{1,2}))?"
)

_DOT_IN_NAME = re.compile(f"(?<=[{_HAN}]) ?[·•・‧∙⋅･.] ?(?=[{_HAN}])")
# Pairing programs put a comma after the surname, even where that field holds the whole name.
_GAP_IN_NAME = re.compile(f"(?<=[{_HAN}])[ ,]+(?=[{_HAN}]|$)")


def to_half_width(cell: str) -> str:
    """Returns the trimmed cell with full-width forms as ASCII. Unlike NFKC, it keeps ½."""
    if cell.isascii():
        return cell.strip()
    return cell.translate(_HALF_WIDTH_FORMS).strip()


def is_blank(cell: str) -> bool:
    """Returns whether a cell is empty, or holds a mark for nothing, such as a dash."""
    return to_half_width(cell).casefold() in _NOTHING


def one_line(cell: str) -> str:
    """Returns the text with single spaces in place of line breaks and control characters."""
    composed = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", cell))
    return " ".join(_CONTROLS.sub(" ", composed).split())


def tidy_name(cell: str) -> str:
    """Returns a name in its usual form: `王　伟` as 王伟, and `艾力.买买提` as 艾力·买买提."""
    name = one_line(to_half_width(cell)).replace("’", "'")
    if name.isascii():
        return name
    name = _DOT_IN_NAME.sub("·", name)
    return _GAP_IN_NAME.sub("", name)


def without_quotes(cell: str) -> str:
    """Returns an ID without the quotes that keep it as text in a spreadsheet."""
    return to_half_width(cell).strip("'\"‘’“” ")


def parse_integer(cell: str) -> int:
    """Reads `1850`, `1,850`, `1 850` or `1850.0`. Refuses `1.850`, which has two meanings.

    `2.050E+03` is read too, but not `2.05E+03`, whose last digit may have been rounded away.
    """
    scientific = _SCIENTIFIC.fullmatch(to_half_width(cell))
    if scientific and len(scientific["decimals"]) >= int(scientific["exponent"]):
        number = Decimal(scientific[0])
        if number == int(number):
            return int(number)
    found = _INTEGER.fullmatch(to_half_width(cell))
    if not found:
        raise Refusal(text("“%(value)s” is not a whole number.", value=cell[:40]))
    return int(re.sub("[, '’]", "", found["digits"]))


def parse_money(cell: str) -> Decimal:
    """Reads an amount in yuan, with or without its sign."""
    found = _MONEY.fullmatch(to_half_width(cell).strip("¥￥元 "))
    if not found:
        message = text("“%(value)s” is not an amount in yuan, such as 1200.50.", value=cell[:40])
        raise Refusal(message)
    amount = re.sub("[, ]", "", found["yuan"])
    if found["decimals"]:
        amount += "." + found["decimals"]
    return Decimal(amount)


def parse_sex(cell: str) -> Literal["M", "F"]:
    word = to_half_width(cell).casefold()
    if word in _MALE:
        return "M"
    if word in _FEMALE:
        return "F"
    raise Refusal(text("“%(value)s” is not a sex. Write M or F.", value=cell[:40]))


def parse_yes_no(cell: str) -> bool:
    word = to_half_width(cell).casefold()
    if word not in _YES and word not in _NO:
        raise Refusal(text("“%(value)s” is neither yes nor no.", value=cell[:40]))
    return word in _YES


def parse_date(cell: str, order: DateOrder | None = None) -> date:
    """Reads a date. One such as 03/04/2025 needs the `order` that `find_date_order` finds."""
    possible = _possible_dates(cell)
    days = set(possible.values())
    if not days:
        raise Refusal(text("“%(value)s” is not a date. Write it as 2025-03-07.", value=cell[:40]))
    if len(days) == 1:
        return days.pop()
    if order in possible:
        return possible[order]
    message = text(
        "“%(value)s” could be more than one date. Write it as 2025-03-07.", value=cell[:40]
    )
    raise Refusal(message)


def find_date_order(cells: Iterable[str]) -> DateOrder | None:
    """Returns the one order that fits all of a column's dates, if there is one.

    For example, 25/03/2025 shows how to read 03/04/2025.
    """
    orders = set(_DATE_ORDERS)
    for cell in set(cells):
        starts_with_short_numbers = re.match(
            r"[0-9]{1,2}[-/. ]+[0-9]{1,2}[-/. ]", to_half_width(cell)
        )
        if not starts_with_short_numbers:
            continue
        possible = _possible_dates(cell)
        if possible:
            orders &= possible.keys()
    return orders.pop() if len(orders) == 1 else None


def parse_birth(cell: str, order: DateOrder | None = None) -> str:
    """Returns `2010-03-07`, or `2010` where the cell gives no day (`2010/00/00`, `2010年3月`)."""
    no_day = _YEAR_WITHOUT_DAY.fullmatch(to_half_width(cell)) or _YEAR_AFTER_ZERO_DAY.fullmatch(
        cell
    )
    birth = no_day["year"] if no_day else parse_date(cell, order).isoformat()
    age = timezone.localdate().year - int(birth[:4])
    if not YOUNGEST_AGE <= age <= OLDEST_AGE:
        raise Refusal(text(IMPOSSIBLE_AGE, value=cell[:40]))
    return birth


def _possible_dates(cell: str) -> dict[DateOrder, date]:
    """Returns every date that the cell could mean, by the order of its parts."""
    plain = to_half_width(cell[:60]).casefold()
    day_number = _DAY_NUMBER.fullmatch(plain)
    if day_number:
        return {"ymd": _SPREADSHEET_EPOCH + timedelta(days=int(day_number["days"]))}

    for extra in (_TIME, _WEEKDAY, _ORDINAL_ENDING):
        plain = extra.sub("", plain)
    plain = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", plain)
    parts = _DATE_PART.findall(plain)
    if len(parts) != 3:
        return {}

    first, middle, last = parts
    dates: dict[DateOrder, date] = {}
    with suppress(ValueError):
        dates["ymd"] = _build_date(year=first, month=middle, day=last)
    if "年" in plain:
        return dates
    with suppress(ValueError):
        dates["dmy"] = _build_date(day=first, month=middle, year=last)
    with suppress(ValueError):
        dates["mdy"] = _build_date(month=first, day=middle, year=last)
    if len(first) <= 2 and middle.isalpha() and len(last) == 2 and "dmy" in dates:
        return {"dmy": dates["dmy"]}  # 07-Mar-25, as spreadsheets show it.
    return dates


def _build_date(year: str, month: str, day: str) -> date:
    """Returns the date with these parts, or raises ValueError."""
    if len(day) > 2:
        raise ValueError(day)
    return date(_full_year(year), _month_number(month), int(day))


def _full_year(year: str) -> int:
    if len(year) == 2:
        in_this_century = 2000 + int(year)
        is_far_ahead = in_this_century > timezone.localdate().year + 10
        return in_this_century - 100 if is_far_ahead else in_this_century
    if len(year) != 4 or int(year) < 1900:
        raise ValueError(year)
    return int(year)


def _month_number(month: str) -> int:
    if len(month) <= 2:
        return int(month)
    for number, name in enumerate(_MONTHS, 1):
        if name.startswith(month):
            return number
    raise ValueError(month)
