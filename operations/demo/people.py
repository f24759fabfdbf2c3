"""Invented players."""

from random import Random
from typing import NamedTuple

from accounts.models import Authority
from players.models import Player
from rating_engine import TITLES

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡"
    "余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛闫段雷侯"
    "龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤单解仇区"
)
SURNAME_WEIGHTS = [1 / (place + 3) for place in range(len(SURNAMES))]
GIVEN_NAME_CHARACTERS = {
    "M": (
        "子浩宇轩博文俊杰睿泽天佑明哲志远嘉豪一鸣思源承恩景行皓然家骏"
        "启航正阳立诚伟强磊军洋勇峰超鹏辉晨昊瑞霖凯翔毅"
    ),
    "F": (
        "欣怡梓涵诗雨桐若曦语嫣思妍可馨佳琪雅静梦瑶婉清心悦依晴舒窈安"
        "宁晓芳娜敏丽颖慧洁萱彤琳雪玥璇蕊薇岚婷"
    ),
}
SCHOOLS = ("青禾", "云杉", "星桥")
OLDEST_AT_PRIMARY_SCHOOL = 12
OLDEST_AT_SCHOOL = 18


class InventedPlayer(NamedTuple):
    """A player of the register, with the hidden strength that decides their games."""

    record: Player
    strength: int
    club: str = ""  # As the entry form gives it.


def invent_name(random: Random, sex: str) -> str:
    (surname,) = random.choices(SURNAMES, SURNAME_WEIGHTS)
    length = 2 if random.random() < 0.85 else 1
    return surname + "".join(random.sample(GIVEN_NAME_CHARACTERS[sex], length))


def invent_player(
    random: Random, number: str, home: Authority, year: int, strength: int
) -> InventedPlayer:
    """Returns an unsaved player. Most are children, and some have no consent on record."""
    sex = "F" if random.random() < 0.35 else "M"
    age = random.randint(7, 16) if random.random() < 0.88 else random.randint(18, 60)
    record = Player(number=number, name=invent_name(random, sex), sex=sex, home=home)
    record.birth = f"{year - age}-{random.randint(1, 12):02}-{random.randint(1, 28):02}"
    record.consent = random.choices(["yes", "", "no"], [85, 13, 2])[0]
    record.title = random.choice(TITLES) if random.random() < 0.3 else ""
    strength_for_age = strength + 8 * min(age - 14, 6)
    return InventedPlayer(record, strength=round(random.gauss(strength_for_age, 130)))


def age_in(record: Player, year: int) -> int:
    assert record.birth_year
    return year - record.birth_year


def school_of(record: Player, year: int) -> str:
    """Returns the player's school in that year, or an adult's club. 示例 marks it as invented."""
    places = record.home.path.split("/")
    place = places[-1] + ("区" if len(places) == 3 else "市")
    age = age_in(record, year)
    if age > OLDEST_AT_SCHOOL:
        return f"{place}示例棋社"
    kind = "小学" if age <= OLDEST_AT_PRIMARY_SCHOOL else "中学"
    return f"{place}{SCHOOLS[int(record.number) % len(SCHOOLS)]}示例{kind}"
