"""China's official cities and counties, from `data/divisions.csv`. No database."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

DIVISIONS_FILE = Path(__file__).parent / "data" / "divisions.csv"
MUNICIPALITIES = {"北京", "天津", "上海", "重庆"}
EVERYDAY_SUFFIXES = {"自治州": "州", "自治县": "县", "新区": ""}


class Division(NamedTuple):
    province: str
    city: str  # Blank for a division directly under its province.
    name: str
    short_name: str
    level: str

    @property
    def names(self) -> set[str]:
        """The ways to write it, such as 延边朝鲜族自治州, 延边州 and 延边."""
        names = {self.name, self.short_name}
        for official, everyday in EVERYDAY_SUFFIXES.items():
            if self.name.endswith(official):
                names.add(self.short_name.removesuffix(official.removesuffix("区")) + everyday)
        return names


@cache
def _divisions_by_province_and_name() -> dict[str, dict[str, list[Division]]]:
    index: dict[str, dict[str, list[Division]]] = defaultdict(dict)
    with DIVISIONS_FILE.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            division = Division(**row)
            for name in division.names:
                index[division.province].setdefault(name, []).append(division)
    return dict(index)


def divisions_at(names: Sequence[str]) -> list[Division]:
    """Returns the divisions that a path's names can mean. A county may leave out its city."""
    if len(names) not in (2, 3):
        return []
    found = _divisions_by_province_and_name().get(names[0], {}).get(names[-1], [])
    if len(names) == 3:
        cities = {city.name for city in divisions_at(names[:2])}
        return [division for division in found if division.city in cities]
    directly_below = [division for division in found if not division.city]
    return directly_below or found


def official_level(path: str) -> str | None:
    """Returns the level of the city or county at a path, or None if it is not an official one.

    A municipality's districts come directly below a province, so they rank as cities.
    """
    divisions = divisions_at(path.split("/"))
    if not divisions:
        return None
    return "city" if divisions[0].province in MUNICIPALITIES else divisions[0].level
