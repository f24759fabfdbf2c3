"""Separates a name from what a pairing sheet prints in the same cell, as in `(4) FM Li Si`."""

import re
from collections.abc import Collection
from typing import NamedTuple

_TITLE = re.compile(r"^W?[GIFC]M (?=\S+ \S|[^ -~])")
_PATTERNS = [
    re.compile(r"[(\[]?(?P<figures>[0-9]{1,4})(?:[)\].号] ?| )(?P<name>[^\W\d].*)"),
    re.compile(r"(?P<name>.+?) ?[(\[](?P<figures>[0-9½][0-9½., ]*)[)\]]"),
    re.compile(r"(?P<name>[^ -~]+) ?\((?P<club>[^ -~][^()]+)\)"),
]


class PrintedName(NamedTuple):
    name: str
    figures: str = ""  # A start number, a rating or the points so far.
    club: str = ""


def split_name(cell: str) -> PrintedName:
    for pattern in _PATTERNS:
        found = pattern.fullmatch(cell[:200])
        if found:
            printed = PrintedName(**found.groupdict())
            return printed._replace(name=_TITLE.sub("", printed.name))
    return PrintedName(_TITLE.sub("", cell))


def split_names(cells: Collection[str]) -> dict[str, PrintedName]:
    """Returns each cell's parts. A bracket that only a few have tells namesakes apart, so stays."""
    names = {cell: split_name(cell) for cell in cells}
    with_more = [cell for cell, printed in names.items() if printed.figures or printed.club]
    if 2 * len(with_more) <= len(names):
        names |= {cell: PrintedName(cell) for cell in with_more}
    return names


def are_start_numbers(names: Collection[PrintedName]) -> bool:
    """Returns whether the figures are small whole numbers, each beside only one name."""
    with_figures = {printed for printed in names if printed.figures}
    numbers = {printed.figures for printed in with_figures}
    are_small = all(re.fullmatch("0*[1-9][0-9]{0,2}", number) for number in numbers)
    return are_small and len(numbers) == len(with_figures)
