"""The facts by which people are compared: a file's, and the register's."""

from collections.abc import Iterator
from datetime import date
from typing import Literal, NamedTuple, Protocol

from django.db.models import QuerySet

from players.models import Player, format_birth


class PersonDetails(Protocol):
    """What a file says of an entrant."""

    name: str
    id: str | None
    sex: Literal["M", "F"] | None
    birth_date: str | None
    fide_id: str | None
    fmjd_id: str | None
    region: str | None


class PlayerDetails(NamedTuple):
    """What the register says of a player. The fields are named as a query names them."""

    id: int
    name: str
    sex: str
    birth_year: int | None
    birth_date: date | None
    fide_id: str
    fmjd_id: str
    home__path: str
    merged_into: int | None

    @property
    def birth(self) -> str:
        return format_birth(self.birth_date, self.birth_year)


def read_details(players: QuerySet[Player]) -> Iterator[PlayerDetails]:
    rows = players.values_list(*PlayerDetails._fields)
    return map(PlayerDetails._make, rows.iterator(5000))


def conflict(one: object, other: object) -> bool:
    """Says whether two values of a fact are both known, and different."""
    return bool(one and other and one != other)


def bare_id(outside_id: str | None) -> str:
    """Returns a FIDE or FMJD ID without the zeros that some programs pad it with."""
    return (outside_id or "").lstrip("0")


def one_extends_other(one: str, other: str) -> bool:
    """Says whether two births, or two regions, are the same as far as the shorter one goes."""
    return one.startswith(other) or other.startswith(one)
