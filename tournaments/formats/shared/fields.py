"""From what a person typed to each field of a report. Every reader, and the command options, go through here."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import partial
from typing import Any

from django.utils import timezone

from common.findings import Refusal, text
from common.spreadsheets.cells import (
    DateOrder,
    narrow,
    one_line,
    parse_birth,
    parse_date,
    parse_integer,
    parse_money,
    parse_sex,
    parse_yes_no,
    tidy_name,
)
from common.spreadsheets.headers import Aliases
from rating_engine import RULEBOOKS, TITLES
from tournaments.validation.fingerprints import plain_name

Parser = Callable[[str], Any]

FORMATS = {
    "swiss": ["瑞士制", "积分编排制", "Swiss system"],
    "round-robin": ["循环赛", "循环制", "单循环", "双循环"],
    "team": ["团体赛", "团体"],
    "match": ["对抗赛"],
    "scheveningen": ["舍维宁根制"],
}
LEVELS = {
    "international": ["国际级", "国际"],
    "national": ["全国级", "全国", "国家级"],
    "province": ["省级", "省", "provincial"],
    "city": ["市级", "市", "地市级"],
    "county": ["县级", "县", "区县级", "区级", "district", "town"],
    "unit": ["基层单位", "单位", "校级", "school"],
}
ANNEX_NAMES = [name for rulebook in RULEBOOKS.values() for name in rulebook.annex]
_OUTCOMES = {
    "white": ["白胜", "先胜"],
    "draw": ["和", "和棋"],
    "black": ["黑胜", "后胜"],
    "none": ["双弃", "双方弃权"],
}
_BYE = re.compile(
    r"\W*((bye|dummy|轮空|輪空|spielfrei|freilos|exempt|vrij)\W*){1,2}(?:(?<= )[0-9]{1,2})?",
    re.IGNORECASE,
)


def one_of(choices: Mapping[str, Iterable[str]]) -> Parser:
    aliases = Aliases(choices)

    def parse(cell: str) -> str:
        if choice := aliases.field(cell):
            return choice
        raise Refusal(
            text(
                "“%(value)s” is not one of: %(choices)s.",
                value=cell[:40],
                choices=", ".join(choices),
            )
        )

    return parse


def parse_day(cell: str, order: DateOrder | None = None) -> date:
    day = parse_date(cell, order)
    if day.year > timezone.localdate().year + 10:
        raise Refusal(text("The year of “%(value)s” cannot be right.", value=cell[:40]))
    return day


def parse_rating(cell: str) -> int | None:
    """0 is no rating. Programs put a class beside the figure, as in `A 2339` or `1850*`."""
    plain = narrow(cell)
    if re.fullmatch(r"(?i)unr(ated|\.)?|nr|new|[a-c]|无等级分|未定级|暂无", plain):
        return None
    plain = re.sub(r"^([1-3])\.([0-9]{3})$", r"\1\2", plain)  # No rating is 2.274.
    classed = re.fullmatch(r"[A-Za-z(]? ?([0-9]{3,4}) ?[A-Za-z*)]?", plain)
    return parse_integer(classed[1] if classed else cell) or None


def parse_title(cell: str) -> str:
    """一级 and 国际象棋一级棋士 are 一级棋士."""
    title = tidy_name(cell)
    short = title.removeprefix("国际象棋")
    return next((known for known in TITLES if known in (short, f"{short}棋士")), title)


def parse_outside_id(cell: str) -> str | None:
    number = re.sub(r"^([0-9]+)\.0$", r"\1", one_line(narrow(cell)))
    return number if number.strip("0") else None


def parse_byes(cell: str) -> float | None:
    if not re.fullmatch(r"[0-9]{1,2}(\.[05])?", plain := narrow(cell).strip()):
        raise Refusal(
            text(
                "“%(value)s” is not a number of byes. Write 1 for each, or 0.5 for half.",
                value=cell[:40],
            )
        )
    return float(plain) or None


def is_bye(name: str) -> bool:
    """Whether a "player" only stands in for the bye."""
    return bool(_BYE.fullmatch(name[:100]))


def _parse_annex(cell: str) -> str:
    """As the rulebook spells it, whatever brackets and dashes were typed."""
    return {plain_name(name): name for name in ANNEX_NAMES}.get(
        plain_name(narrow(cell))
    ) or one_line(cell)


EVENT_FIELDS: dict[str, Parser] = {
    "system": one_of({system: [rulebook.title] for system, rulebook in RULEBOOKS.items()}),
    "format": one_of(FORMATS),
    "level": one_of(LEVELS),
    "entry_fees": parse_money,
    **dict.fromkeys(("start", "end"), parse_day),
    **dict.fromkeys(("rounds", "minutes", "increment", "stages", "cm"), parse_integer),
    **dict.fromkeys(("name", "place", "authority", "program"), one_line),
    "annex": _parse_annex,
    **dict.fromkeys(("chief_arbiter", "pairing_officer", "organiser"), one_line),
    **dict.fromkeys(("founding", "chief_arbiter_signed", "pairing_officer_signed"), parse_yes_no),
    "organiser_qualified": parse_yes_no,
}
PLAYER_FIELDS: dict[str, Parser] = {
    "name": tidy_name,
    "id": lambda cell: one_line(narrow(cell)),
    "sex": parse_sex,
    "rank": lambda cell: parse_integer(cell) or None,
    "byes": parse_byes,
    "title": parse_title,
    "guest": parse_yes_no,
    "birth_date": parse_birth,
    "consent": lambda cell: "yes" if parse_yes_no(cell) else "no",
    **dict.fromkeys(("no", "games"), parse_integer),
    **dict.fromkeys(("rating", "fmjd"), parse_rating),
    **dict.fromkeys(("fide_id", "fmjd_id"), parse_outside_id),
    **dict.fromkeys(("club", "region"), one_line),
}
GAME_FIELDS: dict[str, Parser] = {
    "outcome": one_of(_OUTCOMES),
    **dict.fromkeys(("round", "white", "black"), parse_integer),
    **dict.fromkeys(("played", "rated"), parse_yes_no),
}


def player_fields(birth_order: DateOrder | None) -> dict[str, Parser]:
    return PLAYER_FIELDS | {"birth_date": partial(parse_birth, order=birth_order)}


def parse_cells(
    cells: Mapping[str, str], parsers: Mapping[str, Parser]
) -> tuple[dict[str, Any], dict[str, Refusal]]:
    """The values of the cells that hold one, and the cause for each that could not be read."""
    values, faults = {}, {}
    for field, cell in cells.items():
        if cell:
            try:
                values[field] = parsers[field](cell)
            except Refusal as fault:
                faults[field] = fault
    return {field: value for field, value in values.items() if value != ""}, faults
