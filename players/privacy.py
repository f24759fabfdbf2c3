"""What the public may see of a player. Every public page, download and API reply takes its names from here.

A player is masked who refused consent, or who may be under 14 and has none on record.
"""

from collections.abc import Iterable
from datetime import date
from enum import Enum
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from accounts.regions import public_path
from players.models import Player
from players.names import is_chinese

AGE_OF_CONSENT = 14
GIVEN, UNKNOWN = Player.Consent.GIVEN.value, Player.Consent.UNKNOWN.value


class Rule(Enum):
    PUBLIC = "public"
    UNLESS_MASKED = "public unless the player is masked"
    ABOVE_UNIT = "public without a school or other unit"
    PRIVATE = "private"


FIELD_RULES = {
    "id": Rule.PUBLIC,
    "number": Rule.PUBLIC,
    "name": Rule.UNLESS_MASKED,
    "sex": Rule.PUBLIC,
    "birth_year": Rule.PUBLIC,
    "birth_date": Rule.PRIVATE,
    "home": Rule.ABOVE_UNIT,
    "title": Rule.PUBLIC,
    "consent": Rule.PRIVATE,
    "fide_id": Rule.UNLESS_MASKED,
    "fmjd_id": Rule.UNLESS_MASKED,
    "fmjd_100": Rule.PRIVATE,
    "fmjd_64": Rule.PRIVATE,
    "national_rating": Rule.PRIVATE,
    "registrations": Rule.PRIVATE,
    "merged_into": Rule.PUBLIC,
}


class PublicPlayer(NamedTuple):
    """Safe to show whole."""

    id: int
    number: str
    name: str
    sex: str
    birth_year: int | None
    region: str
    title: str
    fide_id: str
    fmjd_id: str
    masked: bool
    merged_into_id: int | None


class Cutoff(NamedTuple):
    """The latest birth date, and the latest birth year, at which a player is certainly 14 today."""

    day: date
    year: int

    @classmethod
    def today(cls) -> "Cutoff":
        now = timezone.localdate()
        day = date(
            now.year - AGE_OF_CONSENT, now.month, min(now.day, 28) if now.month == 2 else now.day
        )
        return cls(day, day.year if (day.month, day.day) == (12, 31) else day.year - 1)

    def hides(self, consent: str, birth_year: int | None, birth_date: date | None) -> bool:
        if consent != UNKNOWN:
            return consent != GIVEN
        if birth_date:
            return birth_date > self.day
        return birth_year is None or birth_year > self.year


def named_q(prefix: str = "") -> Q:
    """Players whose own consent and age let their names be shown. `prefix` is like `player__`."""
    cutoff = Cutoff.today()

    def having(**facts: object) -> Q:
        return Q(**{prefix + key: value for key, value in facts.items()})

    old_enough = having(birth_date__lte=cutoff.day) | having(
        birth_date=None, birth_year__lte=cutoff.year
    )
    return having(consent=GIVEN) | having(consent=UNKNOWN) & old_enough


def is_masked(player: Player) -> bool:
    """A record merged into another is always masked: consent is kept up on the other one only."""
    hidden = Cutoff.today().hides(player.consent, player.birth_year, player.birth_date)
    return hidden or player.merged_into_id is not None


def mask(name: str) -> str:
    """`王**` whatever the name's length, or one initial. It is also for entrants who have no record."""
    first = next(filter(str.isalnum, name), "")
    return f"{first}**" if is_chinese(first) or not first else f"{first.upper()}."


def public_name(player: Player) -> str:
    return mask(player.name) if is_masked(player) else player.name


_COLUMNS = (
    "id", "number", "name", "sex", "birth_year", "birth_date", "title", "consent", "fide_id", "fmjd_id", "merged_into",
    "home__path",
)  # fmt: skip


def _to_public(row: tuple[Any, ...], cutoff: Cutoff) -> PublicPlayer:
    pk, number, name, sex, year, born, title, consent, fide_id, fmjd_id, merged_into, path = row
    masked = merged_into is not None or cutoff.hides(consent, year, born)
    if masked:
        name, fide_id, fmjd_id = mask(name), "", ""
    return PublicPlayer(
        pk, number, name, sex, year, public_path(path), title, fide_id, fmjd_id, masked, merged_into
    )


def public_players(ids: Iterable[int]) -> dict[int, PublicPlayer]:
    """By primary key, in one query."""
    cutoff = Cutoff.today()
    rows = Player.objects.filter(id__among=ids).values_list(*_COLUMNS)
    return {row[0]: _to_public(row, cutoff) for row in rows}


def public_player(number: str) -> PublicPlayer | None:
    """The record with that very number; if it has `merged_into_id`, `players.merged.kept_ids` leads on."""
    row = Player.objects.filter(number=number).values_list(*_COLUMNS).first()
    return _to_public(row, Cutoff.today()) if row else None
