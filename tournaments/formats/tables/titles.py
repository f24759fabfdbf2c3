"""Tells the lines over a table that could name the event from those that a site or program adds."""

import re

from common.spreadsheets.cells import one_line

_BANNER = re.compile(r"\b(server ?time|serverzeit|logged on)\b|服务器时间", re.IGNORECASE)
_LAST_UPDATE = re.compile(r"last update|die seite wurde zuletzt|最后更新|最近更新", re.IGNORECASE)
# How the lines start that say nothing about the event.
_FURNITURE = re.compile(
    r"from the tournament.database|https?:|www\.|sep=|tournament table|"
    r"fill in fmjd|fmjd.report|(final |starting )?rank(ing)?\b.{0,10}(crosstable|after|$)|"
    r"crosstable|you find all|chess-tournament-results|page \d|第 ?\d+ ?页|"
    r"log ?(in|out)\b|search for player|excel and print|legal details|note: to reduce|\W*$",
    re.IGNORECASE,
)
_REMARK = re.compile(r"(?P<label>[^:：]{1,30})(:\s|：)|[注备说].?[0-9]*:")
# How an event's name ends, where a colon and its section follow.
_EVENT_WORD = re.compile(
    r"(杯|赛|\b(cup|open|championships?|festival|memorial|congress|20[0-9]{2}))\W*$", re.IGNORECASE
)


def row_as_line(row: list[str], separator: str = " ") -> str:
    """Returns a row as one line, with the value of a merged cell once."""
    distinct_cells = dict.fromkeys(cell for cell in row if cell)
    return one_line(separator.join(distinct_cells))


def is_furniture(line: str) -> bool:
    return bool(_FURNITURE.match(line) or _BANNER.search(line) or _LAST_UPDATE.match(line))


def is_aside(line: str, is_name: bool) -> bool:
    """Returns whether a line is furniture or a remark. `is_name` excuses a colon."""
    remark = None if is_name else _REMARK.match(line)
    return is_furniture(line) or bool(remark and not _EVENT_WORD.search(remark["label"] or ""))


def find_site_menus(lines: dict[int, str]) -> set[int]:
    """Returns all the rows but the event's name, if the lines have a result site's banner."""
    if not any(_BANNER.search(line) for line in lines.values()):
        return set()
    return set(lines) - set(find_headings(lines))


def find_headings(lines: dict[int, str]) -> list[int]:
    """Returns the rows of those lines that could name the event or a section.

    A result site has its banner and a menu, the event's name, `Last update`, and another menu.
    """
    headings: list[int] = []
    has_banner = False
    for index, line in lines.items():
        if headings and _LAST_UPDATE.match(line):
            break
        if _BANNER.search(line):
            has_banner = True
        elif not is_aside(line, is_name=is_before_last_update(lines, index)):
            headings.append(index)
    return headings[-1:] if has_banner else headings


def is_before_last_update(lines: dict[int, str], index: int) -> bool:
    """Returns whether a line stands where a result site puts the name, which may hold a colon."""
    return bool(_LAST_UPDATE.match(lines.get(index + 1, "")))
