"""The base class with which a rulebook declares its regulation's figures."""

from typing import Annotated, NamedTuple

import msgspec


class Article(NamedTuple):
    """Marks a parameter with the article that sets it, or with the rule if it is a reading."""

    number: str


class Parameters(msgspec.Struct, frozen=True, kw_only=True):
    """A regulation's figures. Each has a type, an article and, as its default, the printed value.

    A rulebook's calculation, checks and sentences take every figure from here.
    """

    list_months: Annotated[tuple[int, ...], Article("G6")]
