"""What a rules page is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.functional import Promise

Words = str | Promise


class Rule(NamedTuple):
    code: str
    title: Words
    text: Sequence[Words] = ()
    readings: Sequence[
        Words
    ] = ()  # What the office chose where the regulation is silent or unclear.


class Table(NamedTuple):
    caption: Words
    header: Sequence[Words]
    rows: Sequence[Sequence[object]]
