"""Parses what a person typed into each field of a report, for every reader and option."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django.utils import timezone

from common.findings import Finding, Refusal, Text, text
from common.spreadsheets.cells import (
    IMPOSSIBLE_AGE,
    DateOrder,
    find_date_order,
    is_blank,
    one_line,
    parse_birth,
    parse_date,
    parse_integer,
    parse_money,
    parse_sex,
    parse_yes_no,
    tidy_name,
    to_half_width,
    without_quotes,
)
from common.spreadsheets.headers import Aliases
from rating_engine import RULEBOOKS, TITLES
from rating_engine.timeline import printed_rulebook
from tournaments.byes import parse_bye_rounds
from tournaments.formats.shared.messages import left_out
from tournaments.validation.contradictions import error, note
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
ANNEX_NAMES = [name for system in RULEBOOKS for name in printed_rulebook(system).annex]
_OUTCOMES = {
    "white": ["白胜", "先胜"],
    "draw": ["和", "和棋"],
    "black": ["黑胜", "后胜"],
    "none": ["双弃", "双方弃权"],
}
_BYE = re.compile(
    r"\W*((bye|dummy|轮空|輪空|空号|spielfrei|freilos|exempt|vrij)\W*){1,2}(?:(?<= )[0-9]{1,2})?",
    re.IGNORECASE,
)
_UNRATED = re.compile(r"unr(ated|\.)?|nr|new|[a-c]|无等级分|未定级|暂无", re.IGNORECASE)
_RATING_WITH_CLASS = re.compile(r"[A-Za-z(]? ?(?P<rating>[0-9]{3,4}|0) ?[A-Za-z*)]?")
# Points as programs print them. An `x` or a `?` stands where an encoding lost the ½.
_POINTS = re.compile(r"(?P<whole>[0-9]{1,3})?(?:[.,]0+|(?P<half>[.,]50*| ?[½x?=]|(?:^| )1/2))?")
# What pairing programs write for a birth that they do not know.
_PLACEHOLDER_BIRTH = re.compile(r"1900[-/.]01[-/.]01|01[-/.]01[-/.]1900")
# In a TRF or a crosstable, a fault in one of these is an error: it would change a figure.
_FIELDS_THAT_COUNT = {"no", "rating", "fmjd", "games"}


def choice_parser(choices: Mapping[str, Iterable[str]]) -> Parser:
    """Returns a parser that takes any of a choice's names, and gives the choice's key."""
    aliases = Aliases(choices)

    def parse(cell: str) -> str:
        choice = aliases.field(cell)
        if not choice:
            message = text(
                "“%(value)s” is not one of: %(choices)s.",
                value=cell[:40],
                choices=", ".join(choices),
            )
            raise Refusal(message)
        return choice

    return parse


def parse_day(cell: str, order: DateOrder | None = None) -> date:
    """Reads an event's first or last day, and refuses one far in the future."""
    day = parse_date(cell, order)
    if day.year > timezone.localdate().year + 10:
        raise Refusal(text("The year of “%(value)s” cannot be right.", value=cell[:40]))
    return day


def parse_rating(cell: str) -> int | None:
    """Reads a rating, which may have a class beside it (`A 2339`, `1850*`). 0 means none."""
    plain = to_half_width(cell)
    if _UNRATED.fullmatch(plain):
        return None
    plain = re.sub(r"^([1-3])\.([0-9]{3})$", r"\1\2", plain)  # 2.274 can only be 2274.
    found = _RATING_WITH_CLASS.fullmatch(plain)
    return parse_integer(found["rating"] if found else cell) or None


def parse_title(cell: str) -> str:
    """Returns a title by its usual name: 一级 and 国际象棋一级棋士 are 一级棋士."""
    title = tidy_name(cell)
    short = title.removeprefix("国际象棋")
    for known in TITLES:
        if known in (short, f"{short}棋士"):
            return known
    return title


def parse_register_number(cell: str) -> str:
    return one_line(to_half_width(cell))


def parse_outside_id(cell: str) -> str | None:
    """Reads a FIDE or FMJD ID. 0 means none."""
    number = re.sub(r"^([0-9]+)\.0$", r"\1", one_line(without_quotes(cell)))
    return number if number.strip("0") else None


def parse_rank(cell: str) -> int | None:
    return parse_integer(cell) or None


def parse_consent(cell: str) -> str:
    return "yes" if parse_yes_no(cell) else "no"


def parse_byes(cell: str) -> float | None:
    plain = to_half_width(cell)
    if not re.fullmatch(r"[0-9]{1,2}(\.[05])?", plain):
        message = text(
            "“%(value)s” is not a number of byes. Write 1 for each, or 0.5 for half.",
            value=cell[:40],
        )
        raise Refusal(message)
    return float(plain) or None


def parse_annex(cell: str) -> str:
    """Returns the name as the rulebook spells it, whatever brackets and dashes were typed."""
    spellings = {plain_name(name): name for name in ANNEX_NAMES}
    return spellings.get(plain_name(to_half_width(cell))) or one_line(cell)


def doubled_points(cell: str) -> int | None:
    """Returns twice the points in a cell such as `5.5`, `5,5` or `5½`, or None if it has none."""
    found = _POINTS.fullmatch(to_half_width(cell))
    if not found or not (found["whole"] or found["half"]):
        return None
    half = 1 if found["half"] else 0
    return 2 * int(found["whole"] or 0) + half


def is_bye(name: str) -> bool:
    """Returns whether a "player" only stands in for the bye."""
    return bool(_BYE.fullmatch(name[:100]))


EVENT_FIELDS: dict[str, Parser] = {
    "system": choice_parser({system: [rulebook.title] for system, rulebook in RULEBOOKS.items()}),
    "format": choice_parser(FORMATS),
    "level": choice_parser(LEVELS),
    "entry_fees": parse_money,
    "start": parse_day,
    "end": parse_day,
    "rounds": parse_integer,
    "minutes": parse_integer,
    "increment": parse_integer,
    "stages": parse_integer,
    "cm": parse_integer,
    "name": one_line,
    "place": one_line,
    "authority": one_line,
    "program": one_line,
    "annex": parse_annex,
    "chief_arbiter": one_line,
    "pairing_officer": one_line,
    "organiser": one_line,
    "founding": parse_yes_no,
    "chief_arbiter_signed": parse_yes_no,
    "pairing_officer_signed": parse_yes_no,
    "organiser_qualified": parse_yes_no,
}
PLAYER_FIELDS: dict[str, Parser] = {
    "name": tidy_name,
    "id": parse_register_number,
    "sex": parse_sex,
    "rank": parse_rank,
    "byes": parse_byes,
    "bye_rounds": parse_bye_rounds,
    "title": parse_title,
    "guest": parse_yes_no,
    "birth_date": parse_birth,
    "consent": parse_consent,
    "no": parse_integer,
    "games": parse_integer,
    "rating": parse_rating,
    "fmjd": parse_rating,
    "fide_id": parse_outside_id,
    "fmjd_id": parse_outside_id,
    "club": one_line,
    "region": one_line,
}
GAME_FIELDS: dict[str, Parser] = {
    "outcome": choice_parser(_OUTCOMES),
    "round": parse_integer,
    "white": parse_integer,
    "black": parse_integer,
    "played": parse_yes_no,
    "rated": parse_yes_no,
}


def player_parsers(birth_dates: Iterable[str]) -> dict[str, Parser]:
    """Returns `PLAYER_FIELDS`, set to the order of day and month that these cells show."""
    return PLAYER_FIELDS | {"birth_date": partial(parse_birth, order=find_date_order(birth_dates))}


def drop_blanks(cells: Mapping[str, str]) -> dict[str, str]:
    """Returns the cells that hold something. A name always stays, since Na can be one."""
    return {field: cell for field, cell in cells.items() if field == "name" or not is_blank(cell)}


class ParsedFields(NamedTuple):
    values: dict[str, Any]
    faults: dict[str, Text]  # The cause, for each field that could not be read.


def parse_cells(cells: Mapping[str, str], parsers: Mapping[str, Parser]) -> ParsedFields:
    """Parses each cell that is not empty with its field's parser."""
    parsed = ParsedFields(values={}, faults={})
    for field, cell in cells.items():
        if not cell:
            continue
        try:
            value = parsers[field](cell)
        except Refusal as refusal:
            parsed.faults[field] = refusal.message
            continue
        if value != "":
            parsed.values[field] = value
    return parsed


class ParsedEntrant(NamedTuple):
    values: dict[str, Any]  # Always with a name, though it may be empty.
    findings: list[Finding]


def parse_entrant(
    cells: Mapping[str, str], parsers: Mapping[str, Parser], where: Callable[[str], Text]
) -> ParsedEntrant:
    """Parses a player's details in a TRF or a crosstable. `where` names a field's place."""
    cells = drop_blanks(cells)
    birth = cells.get("birth_date", "")
    if not birth.strip("0-/. ") or _PLACEHOLDER_BIRTH.fullmatch(birth):
        cells.pop("birth_date", None)
    if cells.get("title", "").isascii():  # GM and the like are not the association's titles.
        cells.pop("title", None)
    parsed = parse_cells(cells, parsers)
    findings = []
    for field, cause in parsed.faults.items():
        if field in _FIELDS_THAT_COUNT or cause.template == IMPOSSIBLE_AGE:
            findings.append(error(f"unclear-{field}", cause, where(field)))
        else:
            findings.append(note(f"unclear-{field}", left_out(cause), where(field)))
    return ParsedEntrant(values={"name": ""} | parsed.values, findings=findings)
