"""Names: how they are written, how they sound, and when two spellings are one name."""

import os
import re
import unicodedata
from functools import cache
from itertools import islice, product
from typing import Any

HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
MOST_READINGS = 4
_SYLLABLE = re.compile("(?:[zcs]h|[b-df-hj-np-tw-z])?[aeiouv]{1,3}(?:ng?|r)?")

# Where the first reading in the dictionary is not the surname's, or a surname has two.
SURNAMES = {
    "曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "朴": "piao", "查": "zha", "乐": "yue le",
    "盖": "gai ge", "缪": "miao", "翟": "zhai di", "覃": "qin tan", "召": "shao", "种": "chong", "秘": "bi",
    "折": "she", "员": "yun", "繁": "po", "句": "gou", "黑": "hei he", "隗": "wei kui", "都": "du", "薄": "bo",
    "卜": "bu", "宓": "mi fu", "藏": "zang", "谌": "chen shen", "柏": "bai bo", "贲": "ben", "尉": "wei yu",
    "长": "chang zhang", "重": "chong", "祭": "zhai", "沈": "shen", "郗": "xi chi", "乜": "nie", "阚": "kan",
}  # fmt: skip
# Characters that given names use in two readings.
GIVEN_NAMES = {
    "乐": "le yue", "长": "chang zhang", "朝": "chao zhao", "行": "xing hang", "茜": "qian xi", "蔚": "wei yu",
    "晟": "sheng cheng", "柏": "bai bo", "曾": "zeng ceng", "重": "zhong chong", "莘": "xin shen", "珩": "heng hang",
    "都": "du", "单": "dan shan", "仔": "zai zi", "什": "shi", "地": "di", "阿": "a",
}  # fmt: skip
DOUBLE_SURNAMES = re.compile(
    "欧阳|司马|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|长孙|宇文|司徒|司空|夏侯|令狐|轩辕|端木|独孤|南宫|西门|申屠|闻人|"
    "澹台|濮阳|淳于|单于|钟离|呼延|赫连|万俟|鲜于|太史"
)


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def _without_accents(character: str) -> str:
    return "".join(
        part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part)
    )


class _Folding(dict[int, str]):
    """A table for `str.translate`. Folding by character, not by phrase, folds a part of a name as it does the whole."""

    def __missing__(self, code: int) -> str:
        plain = _without_accents(chr(code)).casefold()
        if HAN.match(plain):
            plain = _simplifier().convert(plain)
        self[code] = plain if plain.isalnum() else "" if plain in "'’" else " "
        return self[code]


_FOLDING = _Folding()


def words(name: str) -> list[str]:
    """In simplified characters and lower case, without accents or punctuation."""
    return name.translate(_FOLDING).split()


def fold(name: str) -> str:
    return name.translate(_FOLDING).replace(" ", "")


def is_chinese(name: str) -> bool:
    return HAN.search(name) is not None


def plain_u(letters: str) -> str:
    """吕 is typed Lü, Lv, Lyu or Lu."""
    return letters.replace("lv", "lu").replace("lyu", "lu").replace("nv", "nu")


@cache
def _all_readings(character: str) -> tuple[str, ...]:
    os.environ["PYPINYIN_NO_PHRASES"] = (
        "true"  # Names are read by character, and the phrases would take 45 MB.
    )
    from pypinyin.pinyin_dict import pinyin_dict

    listed = pinyin_dict.get(ord(character))
    return tuple(map(_without_accents, listed.split(","))) if listed else (fold(character),)


@cache
def _readings(character: str, is_surname: bool) -> tuple[str, ...]:
    special = (SURNAMES if is_surname else GIVEN_NAMES).get(fold(character))
    return tuple(special.split()) if special else _all_readings(character)[:1]


def pronunciations(name: str) -> list[tuple[str, ...]]:
    """Each likely way to say a name: its pinyin syllables, or its Latin words."""
    if not is_chinese(name):
        return [tuple(words(name))]
    choices = [
        _readings(character, not place) for place, character in enumerate(filter(str.isalnum, name))
    ]
    return list(islice(product(*choices), MOST_READINGS))


def turned(name: str, parts: tuple[str, ...]) -> list[str]:
    """One pronunciation in its other orders, such as the given name first."""
    if is_chinese(name):
        cuts: Any = [2 if len(parts) > 2 and DOUBLE_SURNAMES.match(fold(name)) else 1]
    else:
        cuts = range(1, len(parts))
    return [plain_u("".join(parts[cut:] + parts[:cut])) for cut in cuts]


def sounds(name: str) -> set[str]:
    """Every pronunciation in every order, as letters: two names that share one may be one name."""
    return {
        each
        for parts in pronunciations(name)
        for each in (plain_u("".join(parts)), *turned(name, parts))
    } - {""}


def writing(name: str) -> str:
    """The same for names that differ only by traditional characters, case, accents or the order of Latin words."""
    return fold(name) if is_chinese(name) else min(sounds(name), default="")


def same_writing(one: str, other: str) -> bool:
    return one == other or writing(one) == writing(other)


def names_agree(one: str, other: str) -> bool:
    """Whether one name can be a spelling of the other. 王小明 agrees with Xiaoming Wang, but not with 王晓明."""
    if same_writing(one, other):
        return True
    if is_chinese(one) == is_chinese(other):
        return not is_chinese(one) and _abbreviates(
            *sorted((words(one), words(other)), key=lambda w: len("".join(w)))
        )
    chinese, latin = (one, other) if is_chinese(one) else (other, one)
    spelt = sounds(latin)
    return bool(sounds(chinese) & spelt) or any(_can_be_read_as(chinese, each) for each in spelt)


def _can_be_read_as(chinese: str, letters: str) -> bool:
    """Allows the dictionary's rarer readings too, which would swamp the index."""
    rests = {letters}
    for character in filter(str.isalnum, chinese):
        readings = _all_readings(character)
        rests = {
            rest.removeprefix(each) for rest in rests for each in readings if rest.startswith(each)
        }
    return "" in rests


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """`Smith, J.` and `John Smith` for `Smith, John Paul`: a whole word in common, and the others or their initials."""
    others = [word for word in full if word not in short]
    initials = [word for word in short if word not in full]
    if len(others) > len(initials) and all(map(_SYLLABLE.fullmatch, full)):
        return False  # Wang Xiao is not Wang Xiao Ming.
    return (
        len(short) > 1
        and len(initials) < len(short)
        and set(initials) <= {word[0] for word in others}
    )
