"""When two spellings are one school or club: 深圳市南山区第二小学, 南山第二 and 南山二小."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from players.names import fold, is_chinese

# The wider places before the last one, as 深圳市 in 深圳市南山区.
_WIDER_PLACES = re.compile(r"^(?:.{2,3}省)?(?:.{2,3}市(?=.{2,3}[区县]))?")
_PLACE = re.compile(r"^(.{2,3}?)[市区县]")
_ENDING = re.compile(r"(?:国际象棋|国际跳棋|国象|棋类)?(?:俱乐部|代表队|小学|学校|队)$")
_NUMBER = re.compile(r"(?<=第)[一二三四五六七八九十]+|[一二三四五六七八九十]+(?=[小中]$)|\d+")
_ANY_NUMBER = re.compile(r"[一二三四五六七八九十]+|\d+")
_NUMERALS = dict(zip("123456789", "一二三四五六七八九", strict=True))
_KIND = re.compile(r"(小学|小$)|(中学|初中|高中|中$)|(幼儿园)|(俱乐部|棋院|棋校)")
_NOT_A_SCHOOL = re.compile("俱乐部|棋|队$|协会|少年宫|培训|club|chess|team")
_SCHOOL_WORDS = re.compile("学|[小中]$|实验|外国语|第[一二三四五六七八九十]|school")
# Every town has schools that are called by these words alone.
_COMMON_WORDS = re.compile(
    "实验|中心|外国语|育才|附属|国际象棋|国际跳棋|俱乐部|小学|中学|学校|[第一二三四五六七八九十小中]"
)
_NO_CLUB = {"", "无", "个人", "个人参赛", "个人报名", "其他", "未知", "none", "na", "individual"}


def names_a_club(spelling: str) -> bool:
    """Says whether a cell names a school or club, and not the lack of one."""
    return fold(spelling) not in _NO_CLUB


@lru_cache(maxsize=20_000)
def is_school(spelling: str) -> bool:
    """Says whether it may be a school. A child has one at a time, but may have clubs beside it."""
    return not _NOT_A_SCHOOL.search(fold(spelling))


@lru_cache(maxsize=20_000)
def is_plainly_school(spelling: str) -> bool:
    """Says whether it can only be a school. 智博 alone may be a club."""
    return is_school(spelling) and bool(_SCHOOL_WORDS.search(fold(spelling)))


@lru_cache(maxsize=20_000)
def club_key(spelling: str) -> str:
    """Returns what the usual spellings share: 南山实验 for 深圳市南山区实验小学."""
    local = _PLACE.sub(r"\1", _WIDER_PLACES.sub("", _plain(spelling)))
    return _ENDING.sub("", local) or local


@lru_cache(maxsize=100_000)
def same_club(one: str, other: str) -> bool:
    """Says whether one spelling is the other, or a shortening that can hardly be another's."""
    short, full = sorted([_plain(one), _plain(other)], key=len)
    if short == full:
        return True
    if not is_chinese(short):
        return _shortens_words(one, other) or _shortens_words(other, one)
    if not _is_distinctive(short):
        return False
    if _lacks_number(short, full) or _lacks_number(full, short) or _kinds_differ(short, full):
        return False
    if _is_only_the_place(short, full):
        return False
    # Each may leave out something else, as 深圳南山实验 and 南山区实验小学 do.
    core = club_key(full)
    return _is_within(short, full) or (_is_distinctive(core) and _is_within(core, short))


def may_be_same_club(one: str, other: str) -> bool:
    """Says whether one could be a careless shortening of the other, such as 实验小学."""
    short, full = sorted([_plain(one), _plain(other)], key=len)
    return _is_within(short, full)


def club_names_for(spellings: Iterable[str], known: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Gives each spelling to the one club that it plainly names, or else to a new one.

    `known` has the key of each stored spelling, and its club's name.
    """
    clubs_by_key = defaultdict(set)
    for key, name in known:
        clubs_by_key[key].add(name)
    club_names = {}
    for spelling in sorted(spellings, key=lambda each: (-len(each), each)):  # The fullest first.
        clubs = clubs_by_key[club_key(spelling)]
        fitting = [name for name in clubs if same_club(spelling, name)]
        club_names[spelling] = fitting[0] if len(fitting) == 1 else spelling
        clubs.add(club_names[spelling])
    return club_names


def _lacks_number(one: str, other: str) -> bool:
    """Says whether the other has a school's number, as 第二, that the one does not."""
    return not set(_NUMBER.findall(other)) <= set(_ANY_NUMBER.findall(one))


@lru_cache(maxsize=20_000)
def _plain(spelling: str) -> str:
    return re.sub(r"(?<!\d)[1-9](?!\d)", lambda digit: _NUMERALS[digit[0]], fold(spelling))


def _is_distinctive(name: str) -> bool:
    return len(name) > 1 and bool(_COMMON_WORDS.sub("", name))


def _kinds_differ(one: str, other: str) -> bool:
    kinds = [_KIND.search(one), _KIND.search(other)]
    return len({kind.lastindex for kind in kinds if kind}) > 1


def _is_only_the_place(short: str, full: str) -> bool:
    """Says whether the short one is a district's team, such as 南山 beside 南山实验小学."""
    place = club_key(short)
    rest = full.partition(place)[2]
    if not rest or len(place) > 3:
        return False
    return bool(_ENDING.sub("", rest)) and is_school(full)


def _is_within(short: str, full: str) -> bool:
    """Says whether the short one's characters come in the full one, in order."""
    remaining = iter(full)
    return all(character in remaining for character in short)


def _shortens_words(short: str, full: str) -> bool:
    """Says whether a Latin name is the first two or more words of another."""
    words = short.casefold().split()
    return len(words) > 1 and full.casefold().split()[: len(words)] == words
