"""Finds the player's details in free text, and tells them from other people's."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.models import Authority, User
from families.erasure.details import KnownDetails, is_full_date
from families.models import FamilyRequest, Subscription
from players.models import Appearance, Player
from players.names import fold, is_chinese, pronunciations
from players.privacy.erased import bare_name
from publication.models import Query

BLANKED = "***"
SHORTEST_CODE = 5  # A shorter ID or contact could be a rating or a year.
NOTHING = "(?!)"


class Redactor:
    """Replaces some patterns in a text, except within other people's longer names."""

    def __init__(
        self, *, names: Iterable[str], details: Iterable[str], spared: Iterable[str], bare: str
    ) -> None:
        self._bare = bare
        sought = f"(?P<name>{_any_of(names)})|{_any_of(details)}"
        self._sought = re.compile(sought, re.IGNORECASE)
        spared_names = _any_of(map(re.escape, spared))
        self._with_spared = re.compile(f"(?P<spared>{spared_names})|{sought}", re.IGNORECASE)

    def redact(self, value: Any) -> Any:
        """Returns a text, or a JSON value, without the patterns."""
        if isinstance(value, str) and self._sought.search(value):
            return self._with_spared.sub(self._replacement, value)
        if isinstance(value, list):
            return [self.redact(item) for item in value]
        if isinstance(value, dict):
            # A stored sentence's template is the office's own words.
            return {
                key: item if key == "template" else self.redact(item) for key, item in value.items()
            }
        return value

    def may_change(self, text: str) -> bool:
        return self._sought.search(text) is not None

    def _replacement(self, match: re.Match[str]) -> str:
        return match["spared"] or (self._bare if match["name"] else BLANKED)


class Redactors(NamedTuple):
    """How much is removed depends on whom a text is about."""

    anywhere: Redactor  # What nobody else has.
    nearby: Redactor  # For a text about the player, or about one of the player's events.
    titles: Redactor  # Only the name, for the titles of those events.
    unshared_names: set[str]
    longer_names: set[str]  # Other people's, which hold the player's.


def redactors_for(known: KnownDetails, entrants: set[str], own_clubs: set[str]) -> Redactors:
    """`entrants` are other people's names in reports, and `own_clubs` have no other member."""
    spellings = {_name_pattern(spelling): spelling for spelling in _spellings(known.names)}
    any_name = re.compile(_any_of(spellings), re.IGNORECASE)
    within = re.compile(_any_of(map(re.escape, spellings.values())), re.IGNORECASE)
    alike = {
        name
        for name in entrants | _other_names(known)
        if any_name.search(name) or within.search(name)
    }
    longer = {name for name in alike if not any_name.fullmatch(name)}
    unshared = {
        pattern: spelling
        for pattern, spelling in spellings.items()
        if not known.has_namesake(spelling)
        and not any(re.fullmatch(pattern, name, re.IGNORECASE) for name in alike)
    }

    births = {birth for birth in known.births if is_full_date(birth)}
    codes = {code for code in known.outside_ids | known.contacts if len(code) >= SHORTEST_CODE}
    codes -= known.numbers
    shared = _shared_values(known, births, codes)
    private = [*map(_date_pattern, births - shared), *map(_word_pattern, codes - shared)]
    words = codes | own_clubs | {name for name in known.guardians if not known.has_namesake(name)}
    every = [*map(_date_pattern, births), *map(_word_pattern, words - {""})]
    bare = bare_name(known.player.number)
    return Redactors(
        anywhere=Redactor(names=unshared, details=private, spared=longer, bare=bare),
        nearby=Redactor(names=spellings, details=every, spared=longer, bare=bare),
        titles=Redactor(names=spellings, details=[], spared=longer, bare=bare),
        unshared_names=set(unshared.values()),
        longer_names=longer,
    )


def number_pattern(numbers: Iterable[str]) -> re.Pattern[str]:
    return re.compile(_any_of(map(_word_pattern, numbers)))


def _spellings(names: set[str]) -> set[str]:
    """Returns the names as written, simplified, and in pinyin with the surname first and last."""
    found = set(names)
    for name in names:
        if is_chinese(name):
            found.add(fold(name))
        for parts in pronunciations(name):
            found.update(" ".join(parts[cut:] + parts[:cut]) for cut in range(len(parts)))
    return found - {""}


def _name_pattern(name: str) -> str:
    if is_chinese(name):
        return r"[\s·]*".join(map(re.escape, name.replace(" ", "")))
    words = re.findall(r"\w+", name) or [name]
    return _bounded(r"[\s,'’_-]*".join(map(re.escape, words)))


def _word_pattern(word: str) -> str:
    return re.escape(word) if is_chinese(word) else _bounded(f"0*{re.escape(word)}")


def _date_pattern(birth: str) -> str:
    year, month, day = (re.escape(part.lstrip("0")) for part in (birth[:4], birth[5:7], birth[8:]))
    year_first = f"{year}[-/.年]0?{month}[-/.月]0?{day}日?"
    day_first = f"0?{day}[-/.]0?{month}[-/.]{year}"
    digits = re.escape(birth.replace("-", ""))
    return rf"(?<!\d)(?:{year_first}|{day_first}|{digits})(?!\d)"


def _bounded(pattern: str) -> str:
    # `\b` would find no boundary between a Latin word and the Chinese round it.
    return f"(?<![a-zA-Z0-9]){pattern}(?![a-zA-Z0-9])"


def _any_of(patterns: Iterable[str]) -> str:
    return "|".join(sorted(patterns, key=len, reverse=True)) or NOTHING


def _other_names(known: KnownDetails) -> set[str]:
    names = set(Player.objects.exclude(pk__in=known.records).values_list("name", flat=True))
    appearances = Appearance.objects.exclude(player__in=known.records).exclude(other_name="")
    names.update(appearances.values_list("other_name", flat=True))
    names.update(User.objects.values_list("first_name", flat=True))
    names.update(Authority.with_former.values_list("path", flat=True))
    return names


def _shared_values(known: KnownDetails, births: set[str], codes: set[str]) -> set[str]:
    """Returns the births, IDs and contacts that someone else has too, such as a twin."""
    others = Player.objects.exclude(pk__in=known.records)
    has_any = Q(birth_date__in=births) | Q(number__in=codes)
    has_any |= Q(fide_id__in=codes) | Q(fmjd_id__in=codes)
    shared = set()
    for other in others.filter(has_any):
        shared.update([other.birth, other.number, other.fide_id, other.fmjd_id])
    for model in (FamilyRequest, Query):
        rows = model.objects.filter(contact__in=codes, player__in=others)
        shared.update(rows.values_list("contact", flat=True))
    subscriptions = Subscription.objects.filter(email__in=codes, link__player__in=others)
    shared.update(subscriptions.values_list("email", flat=True))
    return shared
