"""Names: how they are written, how they sound, and when two spellings are one name."""

import os
import re
import unicodedata
from functools import cache
from itertools import islice, product
from typing import Any

from players.facts.readings import DOUBLE_SURNAME_READINGS, DOUBLE_SURNAMES, GIVEN_NAMES, SURNAMES

HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
MOST_PRONUNCIATIONS = 4
_PINYIN_SYLLABLE = re.compile("(?:[zcs]h|[b-df-hj-np-tw-z])?[aeiouv]{1,3}(?:ng?|r)?")
# Letters that Unicode does not split into a plain letter and an accent.
PLAIN_LETTERS = {
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "ŧ": "t",
    "ı": "i",
    "ŋ": "ng",
    "þ": "th",
    "æ": "ae",
    "œ": "oe",
}
# In a name these are simplified already, though elsewhere they are the old forms of 干 and 于.
NOT_TRADITIONAL = ("乾", "於")
_CHINESE_PART = re.compile(f"{HAN.pattern}(?:[· ]?{HAN.pattern})+")


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def _without_accents(letters: str) -> str:
    parts = unicodedata.normalize("NFKD", letters)
    return "".join(part for part in parts if not unicodedata.combining(part))


def _fold_character(character: str) -> str:
    plain = _without_accents(character).casefold()
    plain = PLAIN_LETTERS.get(plain, plain)
    if HAN.match(plain) and plain not in NOT_TRADITIONAL:
        plain = _simplifier().convert(plain)
    if plain.isalnum():
        return plain
    # An apostrophe or a lone accent is inside a word. Any other mark ends one.
    return "" if plain in "'’" else " "


class _FoldingTable(dict[int, str]):
    """A table for `str.translate` that fills itself.

    Folding by character, not by phrase, folds a part of a name as it does the whole.
    """

    def __missing__(self, code: int) -> str:
        self[code] = _fold_character(chr(code))
        return self[code]


_FOLDING_TABLE = _FoldingTable()


def fold(name: str) -> str:
    """Returns a name in simplified characters and lower case, with no accents, marks or spaces."""
    return name.translate(_FOLDING_TABLE).replace(" ", "")


def _folded_words(name: str) -> list[str]:
    return name.translate(_FOLDING_TABLE).split()


def is_chinese(name: str) -> bool:
    return HAN.search(name) is not None


def split_scripts(name: str) -> list[str]:
    """Returns the Chinese and then the Latin name in `Chen, Zihan (陈子涵)`. Others stay whole."""
    chinese = _CHINESE_PART.search(name)
    if not chinese or chinese[0] == name:
        return [name]
    latin = name.replace(chinese[0], " ", 1)
    words = [word for word in _folded_words(latin) if word.isalpha()]
    # A single word, as in 王伟 B, may be there to tell two players apart.
    if is_chinese(latin) or len(words) < 2:
        return [name]
    return [chinese[0], " ".join(words)]


def with_plain_u(letters: str) -> str:
    """Spells pinyin's ü as u: 吕 is typed Lü, Lv, Lyu or Lu."""
    return letters.replace("lv", "lu").replace("lyu", "lu").replace("nv", "nu")


@cache
def _all_readings(character: str) -> tuple[str, ...]:
    # Names are read by character, and the dictionary's phrases would take 45 MB.
    os.environ["PYPINYIN_NO_PHRASES"] = "true"
    from pypinyin.pinyin_dict import pinyin_dict

    listed = pinyin_dict.get(ord(character))
    if not listed:
        return (fold(character),)
    return tuple(_without_accents(reading) for reading in listed.split(","))


@cache
def _likely_readings(character: str, is_surname: bool) -> tuple[str, ...]:
    exceptions = SURNAMES if is_surname else GIVEN_NAMES
    readings = exceptions.get(fold(character))
    return tuple(readings.split()) if readings else _all_readings(character)[:1]


def pronunciations(name: str) -> list[tuple[str, ...]]:
    """Returns each likely way to say a name: its pinyin syllables, or its Latin words."""
    if not is_chinese(name):
        return [tuple(_folded_words(name))]
    choices = [
        _likely_readings(character, is_surname=position == 0)
        for position, character in enumerate(filter(str.isalnum, name))
    ]
    found = list(islice(product(*choices), MOST_PRONUNCIATIONS))
    surname = DOUBLE_SURNAME_READINGS.get(fold(name)[:2])
    if surname:
        # The usual readings stay too: 单于洋 may be Shan Yuyang.
        given_names = islice(product(*choices[2:]), MOST_PRONUNCIATIONS)
        return [surname + given_name for given_name in given_names] + found
    return found


def other_orders(name: str, parts: tuple[str, ...]) -> list[str]:
    """Returns one pronunciation of a name in its other orders, such as the given name first."""
    if not is_chinese(name):
        cuts = list(range(1, len(parts)))
    elif len(parts) > 2 and DOUBLE_SURNAMES.match(fold(name)):
        cuts = [2]
    else:
        cuts = [1]
    return [with_plain_u("".join(parts[cut:] + parts[:cut])) for cut in cuts]


def sounds(name: str) -> set[str]:
    """Returns every pronunciation in every order. Two names that share one may be one name."""
    found = set()
    for parts in pronunciations(name):
        found.add(with_plain_u("".join(parts)))
        found.update(other_orders(name, parts))
    return found - {""}


def sound_key(name: str) -> str:
    """Returns one of a name's sounds, by which to group it with names that sound alike."""
    return min(sounds(name), default="")


def spelling_key(name: str) -> str:
    """Returns a key that ignores traditional characters, case, accents and Latin word order."""
    return fold(name) if is_chinese(name) else sound_key(name)


def same_spelling(one: str, other: str) -> bool:
    return one == other or spelling_key(one) == spelling_key(other)


def names_agree(one: str, other: str) -> bool:
    """Says whether one name can be a spelling of the other.

    王小明 agrees with Xiaoming Wang, but not with 王晓明. Where both are given in Chinese, that
    decides, whatever Latin name stands beside it.
    """
    ones = split_scripts(one)
    others = split_scripts(other)
    if is_chinese(one) and is_chinese(other):
        return same_spelling(ones[0], others[0])
    return any(_spellings_agree(*pair) for pair in product(ones, others))


def _spellings_agree(one: str, other: str) -> bool:
    """Compares two names, of which at most one is Chinese."""
    if same_spelling(one, other):
        return True
    if is_chinese(one):
        return _is_pinyin_of(latin=other, chinese=one)
    if is_chinese(other):
        return _is_pinyin_of(latin=one, chinese=other)
    short, full = sorted([_folded_words(one), _folded_words(other)], key=_count_letters)
    return _abbreviates(short, full)


def _count_letters(words: list[str]) -> int:
    return sum(len(word) for word in words)


def _is_pinyin_of(latin: str, chinese: str) -> bool:
    latin_sounds = sounds(latin)
    if latin_sounds & sounds(chinese):
        return True
    return any(_can_be_read_as(chinese, letters) for letters in latin_sounds)


def _can_be_read_as(chinese: str, letters: str) -> bool:
    """Tries the dictionary's rarer readings too, which are too many for the search index."""
    remainders = {letters}
    for character in filter(str.isalnum, chinese):
        remainders = {
            remainder.removeprefix(reading)
            for remainder, reading in product(remainders, _all_readings(character))
            if remainder.startswith(reading)
        }
    return "" in remainders


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """Says whether `short` can stand for `full`, as `Smith, J.` can for `Smith, John Paul`.

    It needs a whole word in common. Its other words must be initials of the full name's.
    """
    left_out = [word for word in full if word not in short]
    initials = [word for word in short if word not in full]
    is_pinyin = all(_PINYIN_SYLLABLE.fullmatch(word) for word in full)
    if is_pinyin and len(left_out) > len(initials):
        return False  # Wang Xiao is not Wang Xiao Ming.
    shares_a_word = len(initials) < len(short)
    initials_fit = set(initials) <= {word[0] for word in left_out}
    return len(short) > 1 and shares_a_word and initials_fit
