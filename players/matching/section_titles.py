"""What a section's title says of its entrants: U8男子组, 女子10岁组, Girls under 12."""

import re
import unicodedata
from datetime import date

_NUMERALS = "一二三四五六七八九"
_YOUTH_AGES = range(4, 26)
_MALE = re.compile(r"男|(?<![a-z])(?:boys?|men)(?![a-z])")
_FEMALE = re.compile(r"女|(?<![a-z])(?:girls?|women|ladies)(?![a-z])")
_MIXED = re.compile(r"混合|mixed")
# These name a school, a sponsor or the entrants' parents.
_NOT_THE_ENTRANTS = re.compile(r"女子?(?:中学|中(?![年级])|学院)|[子妇儿]女|[男女][^\s组]{0,3}杯")
_AGE = re.compile(
    r"(?<![a-z])(?:u|under)[ -]?(\d{1,2})(?!\d)"
    r"|(?<!\d)(\d{1,2}|[一二三四五六七八九十]{1,3}) ?周?岁"
)
_NO_UPPER_LIMIT = re.compile(r"岁[及或]?以上|成人|成年|(?<![a-z])over(?![a-z])")
_BORN_FROM = re.compile(r"(20\d\d)年(?:1月1日)?[及或]?[以之]?后(?:出生|组)")


def sex_in_title(title: str) -> str:
    """Returns `M` or `F`, or nothing if the title names neither or both."""
    words = _NOT_THE_ENTRANTS.sub("", _plain(title))
    is_male = bool(_MALE.search(words))
    is_female = bool(_FEMALE.search(words))
    if is_male == is_female or _MIXED.search(words):
        return ""
    return "M" if is_male else "F"


def earliest_birth_year(title: str, start: date | None) -> int | None:
    """Returns the earliest year in which an entrant can be born: 2017 for U8 in 2025.

    Children play up, so a title gives no latest year. Of several limits, the widest counts.
    """
    words = _plain(title)
    if _NO_UPPER_LIMIT.search(words):
        return None
    years = [int(year) for year in _BORN_FROM.findall(words)]
    if start:
        ages = [_number(match[1] or match[2]) for match in _AGE.finditer(words)]
        years += [start.year - age for age in ages if age in _YOUTH_AGES]
    return min(years, default=None)


def _plain(title: str) -> str:
    return unicodedata.normalize("NFKC", title).casefold()


def _number(written: str) -> int:
    """Reads 12 or 十二. Of a range such as 七八, it reads the last."""
    if written.isdecimal():
        return int(written)
    tens, ten, units = written.rpartition("十")
    value = _NUMERALS.index(units[-1]) + 1 if units else 0
    if ten:
        value += 10 * (_NUMERALS.find(tens[-1:]) + 1)
    return value
