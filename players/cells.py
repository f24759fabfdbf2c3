"""A player's facts as people type them, in a file or a form. What cannot be read is refused with its cause."""

import re

from common.findings import Refusal, text
from common.spreadsheets.cells import narrow, one_line, parse_integer, parse_yes_no, tidy_name
from players.names import fold
from rating_engine import TITLES

LONGEST_NUMBER, LONGEST_NAME, HIGHEST_RATING = 40, 100, 3500

_IDENTITY_CARD = re.compile(
    r"[1-9]\d{5}(?:(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]|\d\d[01]\d[0-3]\d{4}(?!\d))"
)
_GRADES = (*"一二三四五六七八九十", "十一", "十二", "十三", "十四", "十五")
_OTHER_TITLES = (
    "特级大师", "国家大师", "大师", "国际特级大师", "国际大师", "棋联大师", "候补大师", "棋联候补大师", "女子特级大师",
    "女子国际特级大师", "女子国际大师", "女子棋联大师", "女子候补大师", "国际级运动健将", "国际健将", "运动健将",
    "健将", "一级运动员", "二级运动员", "三级运动员", "GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM",
    "GMI", "MI", "MF", "GMN", "MN", "CMF", "GMIF", "MIF", "MFF", "CMFF",
)  # fmt: skip
# Each title by its folded spellings.
_TITLES = {fold(title): title for title in (*TITLES, *_OTHER_TITLES)} | {
    spelling: f"{grade}级棋士"
    for digits, grade in enumerate(_GRADES, 1)
    for stem in (f"{grade}级", f"{digits}级")
    for spelling in (
        stem,
        f"{stem}棋士",
        f"业余{stem}",
        f"业余{stem}棋士",
        f"棋协{stem}",
        f"棋协{stem}棋士",
    )
}
_TITLES |= dict.fromkeys(("候补棋协", "棋协候补大师"), "候补棋协大师")
ALL_TITLES = list(
    dict.fromkeys([*reversed(TITLES), *(f"{grade}级棋士" for grade in _GRADES), *_OTHER_TITLES])
)


def holds_identity_card(cell: str) -> bool:
    return len(cell) >= 15 and _IDENTITY_CARD.search(narrow(cell).replace(" ", "")) is not None


def refuse_identity_card(cell: str) -> None:
    if holds_identity_card(cell):
        raise Refusal(
            text("This looks like an identity-card number, which the office never stores.")
        )


def parse_number(cell: str) -> str:
    """The federation's own number. It is text, and part of the player's public address."""
    refuse_identity_card(cell)
    number = cell if cell.isascii() and cell.isalnum() else one_line(narrow(cell))
    if len(number) > LONGEST_NUMBER or "/" in number or not number.strip("."):
        raise Refusal(
            text(
                "“%(value)s” cannot be a number: at most 40 characters, and no slash.",
                value=cell[:50],
            )
        )
    if "." in number and re.fullmatch(r"\d\.\d+[Ee]\+\d+", number):
        raise Refusal(
            text(
                "A spreadsheet has shortened the number to “%(value)s”. Save it as text.",
                value=number,
            )
        )
    return number


def parse_name(cell: str) -> str:
    refuse_identity_card(cell)
    name = tidy_name(cell)
    if (
        len(name) > LONGEST_NAME or not fold(name) or name.endswith("**")
    ):  # The last is a masked one, from a download.
        raise Refusal(text("“%(value)s” cannot be a name.", value=cell[:40]))
    return name


def parse_title(cell: str) -> str:
    """In its official spelling, since rules A1 gives a base rating by it."""
    if title := _TITLES.get(fold(cell)):
        return title
    raise Refusal(
        text("“%(value)s” is not a known title, such as 三级棋士, 棋协大师 or FM.", value=cell[:40])
    )


def parse_consent(cell: str) -> str | None:
    if fold(cell) in ("未知", "未登记", "未记录", "待确认", "unknown"):
        return None
    return "yes" if parse_yes_no(cell) else "no"


def parse_outside_id(cell: str) -> str | None:
    """A FIDE or FMJD ID. Pairing programs write 0 for none."""
    refuse_identity_card(cell)
    digits = narrow(cell)
    if not re.fullmatch("[0-9]{1,12}", digits):
        digits = str(parse_integer(cell))
    if not digits.isdigit():
        raise Refusal(text("“%(value)s” is not a whole number.", value=cell[:40]))
    return digits if int(digits) else None


def parse_rating(cell: str) -> int | None:
    """0 is how many lists write “no rating”."""
    rating = parse_integer(cell)
    if not 0 <= rating <= HIGHEST_RATING:
        raise Refusal(text("“%(value)s” cannot be a rating.", value=cell[:40]))
    return rating or None
