"""What the matcher is given: sections and their entrants, as a file describes them."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple, Protocol

from players.matching.details import PersonDetails


class SectionEntrant(PersonDetails, Protocol):
    no: int
    club: str | None


class SectionToMatch(NamedTuple):
    """People who are all different: one section's entrants, or the rows of one list."""

    entrants: Sequence[SectionEntrant]
    title: str = ""  # The event's name, which may give a sex and an age limit.
    start: date | None = None
    end: date | None = None
    authority: str = ""  # The path of the authority that held it.
    linked: Mapping[int, int] = {}  # The player's id by start number, where it is settled.


class EntrantKey(NamedTuple):
    section: int  # The position in the batch, from 0.
    no: int
