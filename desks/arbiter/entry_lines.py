"""Reading one line of an entry list: a name, with a sex, birth, school, title and figures."""

import re
from typing import NamedTuple

from common.findings import Refusal, text
from common.spreadsheets.cells import parse_birth, parse_sex, tidy_name
from players.facts.cells import parse_club, refuse_identity_card
from players.facts.titles import TITLES_BY_SPELLING
from players.names import fold, is_chinese
from tournaments.identity_cards import IDENTITY_CARD
from tournaments.report import ReportEntrant

# A space separates two cells only beside a number or a sex: names have spaces of their own.
_BETWEEN_CELLS = re.compile(r"\s*[\t,;、]\s*|\s+(?=[男女MF](?:\s|$|[,;、])|\S*[0-9])|(?<=[0-9])\s+")
_BETWEEN_WORDS = re.compile(r"[\s()]+")
_MARKED_ROW_NUMBER = re.compile(r"^\(?[0-9]{1,4}(?:[.)]\s*(?![0-9])|[.)]\s+|、)")
_BIRTH = re.compile(r"(19|20)[0-9]{2}([-/.年].*)?")
_SEX = re.compile(r"[男女]|[mfw]|(fe)?male", re.IGNORECASE)
_SHORT_FIGURE = re.compile("0|[1-9][0-9]{0,3}")
_CLUB_WORD = re.compile(
    r"(?:小学|小學|中学|中學|学校|學校|大学|学院|幼儿园|校区|分校|俱乐部|俱樂部|棋院|棋校|棋社|协会"
    r"|少年宫|中心|队|实验|外国语)(?:\([^()]*\))?$|^(?:个人|无)$"
)
# 南山二小 is a school, but 欧阳一中 may be a name. So this counts only after the name.
_SHORT_CLUB_WORD = re.compile(r"..[一二三四五六七八九十0-9实附][小中]$")
_LATIN_CLUB = re.compile(r"\b(?:school|club|academy|college|university)\b", re.IGNORECASE)
TITLES_THAT_ARE_NAMES = ("MI", "IM")
LONGEST_NAME_PART = 2  # As in 欧阳 小满.
MAX_LINE_LENGTH = 200
UNCLEAR_LINE = text(
    "Give one player a line: name, sex, birth year, school, number in the register."
)


class EntryLine(NamedTuple):
    entrant: ReportEntrant  # Its name is blank if the line has only a number.
    # Each may be a row number, a rating or a number in the register.
    short_figures: list[str]


def parse_line(no: int, line: str) -> EntryLine:
    if len(line) > MAX_LINE_LENGTH:
        raise Refusal(UNCLEAR_LINE)
    # Entry forms often have a column of identity cards.
    line = IDENTITY_CARD.sub("\t", line).replace("(\t)", "\t").strip()
    refuse_identity_card(line)
    cells = [cell for cell in _BETWEEN_CELLS.split(_MARKED_ROW_NUMBER.sub("", line)) if cell]
    cells, clubs = _take_clubs(cells)
    cells, titles = _take_titles(cells)
    sexes = [cell for cell in cells if _SEX.fullmatch(cell)]
    births = [cell for cell in cells if _BIRTH.fullmatch(cell) and len(cells) > 1]
    figures = [cell for cell in cells if re.search("[0-9]", cell) and cell not in births]
    names = [cell for cell in cells if cell not in sexes + births + figures]
    short_figures = [cell for cell in figures if _SHORT_FIGURE.fullmatch(cell)]
    numbers = [cell for cell in figures if cell not in short_figures]
    if not names and not numbers and len(short_figures) == 1:
        numbers = [short_figures.pop()]
    if any(len(found) > 1 for found in (sexes, births, numbers, titles, clubs)):
        raise Refusal(UNCLEAR_LINE)
    if not (names or numbers) or not _is_one_name(names) or any(map(_has_words, numbers)):
        raise Refusal(UNCLEAR_LINE)
    if not numbers and names[0].endswith("**"):  # A masked name alone is nobody's.
        raise Refusal(UNCLEAR_LINE)
    entrant = ReportEntrant(
        no=no,
        name=tidy_name(", ".join(names)),
        sex=parse_sex(sexes[0]) if sexes else None,
        birth_date=parse_birth(births[0]) if births else None,
        id=numbers[0] if numbers else None,
        title=titles[0] if titles else None,
        club=parse_club(clubs[0]) if clubs else None,
    )
    return EntryLine(entrant, short_figures)


def _take_clubs(cells: list[str]) -> tuple[list[str], list[str]]:
    """Returns the cells without their schools and clubs, and those.

    Only a word such as 小学 marks one, so that a second name is never taken for a school.
    """
    remaining = []
    clubs = []
    has_name = False
    for cell in cells:
        if has_name and _LATIN_CLUB.search(cell):
            clubs.append(cell)
            continue
        words = []
        for word in cell.split():
            if _CLUB_WORD.search(word) or (has_name and _SHORT_CLUB_WORD.search(word)):
                clubs.append(word)
            else:
                words.append(word)
                has_name = has_name or (word.isalpha() and not _SEX.fullmatch(word))
        remaining.append(" ".join(words))
    return [cell for cell in remaining if cell], clubs


def _take_titles(cells: list[str]) -> tuple[list[str], list[str]]:
    """Returns the cells without their titles, and the titles in their official spelling."""
    remaining = []
    titles = []
    for cell in cells:
        words = [word for word in _BETWEEN_WORDS.split(cell) if word]
        found = [word for word in words if _is_title(word, cells)]
        titles += [TITLES_BY_SPELLING[fold(word)] for word in found]
        if words and _SEX.fullmatch(words[0]) and is_chinese(cell):
            remaining.append(words.pop(0))  # As in “男 一级棋士”, which no digit has split.
        elif not found:
            remaining.append(cell)
            continue
        remaining.append(" ".join(word for word in words if word not in found))
    return [cell for cell in remaining if cell], titles


def _is_title(word: str, cells: list[str]) -> bool:
    # FIDE has titles of one letter, but here that is a sex or an initial.
    if len(word) == 1 or fold(word) not in TITLES_BY_SPELLING:
        return False
    if is_chinese(word):
        return True
    if word not in TITLES_THAT_ARE_NAMES:
        return word.isupper()
    # YANG MI is a name. IM Wang Hao is a title and a name.
    others = [each for cell in cells for each in cell.split() if each != word and each.isalpha()]
    others = [each for each in others if not _SEX.fullmatch(each)]
    if any(map(is_chinese, others)):
        return True
    return len(others) > 1 and not "".join(others).isupper()


def _is_one_name(cells: list[str]) -> bool:
    """Says whether the cells are one name, such as “Short, Nigel”, and not a name and a club."""
    if not any(map(is_chinese, cells)):
        return len(cells) <= 2
    if len(cells) > 1:
        return False
    parts = [part for part in cells[0].split() if is_chinese(part)]
    is_joined = "·" in tidy_name(cells[0])
    return is_joined or len(parts) == 1 or all(len(part) <= LONGEST_NAME_PART for part in parts)


def _has_words(number: str) -> bool:
    return is_chinese(number) or " " in number
