"""Telling a tournament's name from its sections' titles, and putting the two together."""

import re
from collections.abc import Sequence
from os.path import commonprefix
from typing import NamedTuple

from tournaments.identity_cards import without_identity_cards
from tournaments.report import Reading, Report

SEPARATORS = " -–—_:：,，、·/(（"
_EMPTY_BRACKETS = re.compile(r"[(（]\s*[)）]")
_IN_BRACKETS = re.compile(r"[(（]([^()（）]*)[)）]")


class Names(NamedTuple):
    tournament: str
    titles: list[str]  # One for each reading. A lone group has none.


def names_of(readings: Sequence[Reading]) -> Names:
    """Returns the name that the readings share, and a distinct title for each."""
    full_names = [_cleaned(reading.report.name) for reading in readings]
    if len(readings) == 1:
        return Names(full_names[0], [""])
    labels = [_cleaned(reading.section) for reading in readings]
    stems = [
        _trimmed(name.replace(label, "")) if label else name
        for name, label in zip(full_names, labels, strict=True)
    ]
    if len(set(stems)) == 1 and stems[0]:
        return Names(stems[0], _made_distinct(labels))
    shared = _shared_start(full_names)
    rests = [_trimmed(name.removeprefix(shared)) for name in full_names]
    titles = [rest or label for rest, label in zip(rests, labels, strict=True)]
    return Names(shared, _made_distinct(titles))


def full_name(tournament_name: str, title: str) -> str:
    """Returns the name under which a section is rated, such as `春季赛 U8男子组`."""
    if title == tournament_name:
        return title
    return f"{tournament_name} {title}".strip()


def _cleaned(name: str | None) -> str:
    report = without_identity_cards(Reading(Report(name=name))).report
    return " ".join((report.name or "").split())


def _trimmed(part: str) -> str:
    """Removes what separated a part from the rest of a name. Its own brackets stay."""
    part = _EMPTY_BRACKETS.sub("", part).strip(SEPARATORS.rstrip("(（"))
    wrapped = _IN_BRACKETS.fullmatch(part)
    return wrapped[1].strip() if wrapped else part


def _shared_start(names: Sequence[str]) -> str:
    """Returns the whole words that all the names begin with. In Chinese, 赛 or 杯 ends one."""
    start = commonprefix([f"{name} " for name in names])  # noqa: RUF071 (they are no paths)
    word_ends = [index for index, sign in enumerate(start, 1) if sign in SEPARATORS + "赛杯"]
    return start[: max(word_ends, default=0)].strip(SEPARATORS)


def _made_distinct(titles: Sequence[str]) -> list[str]:
    return [
        title if title and titles.count(title) == 1 else f"{title} {position}".strip()
        for position, title in enumerate(titles, 1)
    ]
