"""Reads a player's facts as people type them, in a file or a form.

What cannot be read is refused with its cause.
"""

import re

from common.findings import Refusal, text
from common.spreadsheets.cells import (
    one_line,
    parse_integer,
    parse_yes_no,
    tidy_name,
    to_half_width,
    without_quotes,
)
from common.spreadsheets.names import find_name_fault
from players.clubs.spellings import names_a_club
from players.facts.titles import GRADED_TITLES, OTHER_TITLES, TITLES_BY_SPELLING
from players.names import fold
from rating_engine import TITLES

LONGEST_NUMBER = 40
LONGEST_NAME = 100
LONGEST_OUTSIDE_ID = 12
HIGHEST_RATING = 3500
# In the order in which a form offers them.
ALL_TITLES = list(dict.fromkeys([*reversed(TITLES), *GRADED_TITLES, *OTHER_TITLES]))

_IDENTITY_CARD = re.compile(
    r"""
    [1-9]\d{5}                                  # The district.
    (?: (?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]     # An 18-character card.
      | \d\d[01]\d[0-3]\d{4}(?!\d)              # An old 15-digit card.
    )
    """,
    re.VERBOSE,
)
_SHORTEST_IDENTITY_CARD = 15
_SCIENTIFIC_NOTATION = re.compile(r"\d\.\d+[Ee]\+\d+")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_UNKNOWN_CONSENT = ("未知", "未登记", "未记录", "待确认", "unknown")


def holds_identity_card(cell: str) -> bool:
    if len(cell) < _SHORTEST_IDENTITY_CARD:
        return False
    return _IDENTITY_CARD.search(to_half_width(cell).replace(" ", "")) is not None


def refuse_identity_card(cell: str) -> None:
    if holds_identity_card(cell):
        message = text("This looks like an identity-card number, which the office never stores.")
        raise Refusal(message)


def parse_number(cell: str) -> str:
    """Reads the federation's own number. It is text, and part of the player's public address."""
    refuse_identity_card(cell)
    is_plain = cell.isascii() and cell.isalnum()
    number = cell if is_plain else one_line(to_half_width(cell))
    if len(number) > LONGEST_NUMBER or "/" in number or not number.strip("."):
        message = text(
            "“%(value)s” cannot be a number: at most 40 characters, and no slash.", value=cell[:50]
        )
        raise Refusal(message)
    if _SCIENTIFIC_NOTATION.fullmatch(number):
        message = text(
            "A spreadsheet has shortened the number to “%(value)s”. Save it as text.", value=number
        )
        raise Refusal(message)
    return number


def parse_name(cell: str) -> str:
    """Reads a name. Refuses a masked one, such as a public download holds."""
    refuse_identity_card(cell)
    name = tidy_name(cell)
    fault = find_name_fault(name)
    if fault:
        raise Refusal(fault)
    if _UNPRINTABLE.search(cell):
        raise Refusal(text("The name “%(value)s” holds a control character.", value=name[:40]))
    if len(name) > LONGEST_NAME or not fold(name) or name.endswith("**"):
        raise Refusal(text("“%(value)s” cannot be a name.", value=cell[:40]))
    return name


def parse_club(cell: str) -> str | None:
    """Reads a school or club. Many lists write 个人 or 无 for none."""
    refuse_identity_card(cell)
    club = one_line(cell)
    if len(club) > LONGEST_NAME or _UNPRINTABLE.search(club):
        raise Refusal(text("“%(value)s” cannot be a school or club.", value=cell[:40]))
    return club if names_a_club(club) else None


def parse_title(cell: str) -> str:
    """Returns a title in its official spelling, by which A1 gives a base rating."""
    title = TITLES_BY_SPELLING.get(fold(cell))
    if not title:
        message = text(
            "“%(value)s” is not a known title, such as 三级棋士, 棋协大师 or FM.", value=cell[:40]
        )
        raise Refusal(message)
    return title


def parse_consent(cell: str) -> str | None:
    """Returns `yes`, `no`, or None if the cell says that nobody knows."""
    if fold(cell) in _UNKNOWN_CONSENT:
        return None
    return "yes" if parse_yes_no(cell) else "no"


def parse_outside_id(cell: str) -> str | None:
    """Reads a FIDE or FMJD ID. Pairing programs write 0 for none."""
    refuse_identity_card(cell)
    digits = without_quotes(cell)
    if not re.fullmatch(f"[0-9]{{1,{LONGEST_OUTSIDE_ID}}}", digits):
        digits = str(parse_integer(digits))
    if not digits.isdigit():
        raise Refusal(text("“%(value)s” is not a whole number.", value=cell[:40]))
    return digits if int(digits) else None


def parse_rating(cell: str) -> int | None:
    """Reads a rating. Many lists write 0 for none."""
    rating = parse_integer(cell)
    if not 0 <= rating <= HIGHEST_RATING:
        raise Refusal(text("“%(value)s” cannot be a rating.", value=cell[:40]))
    return rating or None
