"""What the public may see of a player. Public pages, downloads and the API get names from here.

A player is masked who refused consent, or who may be under 14 and has none on record.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from enum import Enum
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from common.db.prepared import PreparedQuery
from players.models import Player
from players.names import is_chinese
from players.privacy.erased import bare_name, is_bare_name

AGE_OF_CONSENT = 14
GIVEN = Player.Consent.GIVEN.value
UNKNOWN = Player.Consent.UNKNOWN.value


class Visibility(Enum):
    PUBLIC = "public"
    UNLESS_MASKED = "public unless the player is masked"
    ABOVE_UNIT = "public without a school or other unit"
    PRIVATE = "private"


FIELD_RULES = {
    "id": Visibility.PUBLIC,
    "number": Visibility.PUBLIC,
    "name": Visibility.UNLESS_MASKED,
    "sex": Visibility.PUBLIC,
    "birth_year": Visibility.PUBLIC,
    "birth_date": Visibility.PRIVATE,
    "earliest_birth_year": Visibility.PRIVATE,
    "home": Visibility.ABOVE_UNIT,
    "title": Visibility.PUBLIC,
    "consent": Visibility.PRIVATE,
    "fide_id": Visibility.UNLESS_MASKED,
    "fmjd_id": Visibility.UNLESS_MASKED,
    "fmjd_100": Visibility.PRIVATE,
    "fmjd_64": Visibility.PRIVATE,
    "national_rating": Visibility.PRIVATE,
    "registrations": Visibility.PRIVATE,
    "registration_unconfirmed": Visibility.PRIVATE,
    "merged_into": Visibility.PUBLIC,
    "erased_on": Visibility.PRIVATE,
}


class PublicPlayer(NamedTuple):
    """A player as the public sees them. Every field is safe to show."""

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

    @property
    def is_erased(self) -> bool:
        return self.name == bare_name(self.number)


class AgeCutoff(NamedTuple):
    """The latest birth date, and the latest birth year, at which a player is certainly 14 today."""

    day: date
    year: int

    @classmethod
    def today(cls) -> "AgeCutoff":
        today = timezone.localdate()
        if today.month == 2 and today.day == 29:
            today = today.replace(day=28)
        day = today.replace(year=today.year - AGE_OF_CONSENT)
        is_end_of_year = day.month == 12 and day.day == 31
        return cls(day=day, year=day.year if is_end_of_year else day.year - 1)

    def hides(self, consent: str, birth_year: int | None, birth_date: date | None) -> bool:
        """Says whether a player with that consent and birth is masked."""
        if consent != UNKNOWN:
            return consent != GIVEN
        if birth_date:
            return birth_date > self.day
        return birth_year is None or birth_year > self.year


def name_is_public(prefix: str = "") -> Q:
    """Returns a filter for the players whose own consent and age let their names be shown.

    `prefix` is the path to the player, such as `player__`.
    """
    cutoff = AgeCutoff.today()

    def having(**facts: object) -> Q:
        return Q(**{prefix + key: value for key, value in facts.items()})

    old_by_date = having(birth_date__lte=cutoff.day)
    old_by_year = having(birth_date=None, birth_year__lte=cutoff.year)
    return having(consent=GIVEN) | (having(consent=UNKNOWN) & (old_by_date | old_by_year))


def is_masked(player: Player) -> bool:
    """Says whether the name is hidden. A merged record's is: only the kept one has the consent."""
    if player.merged_into_id is not None:
        return True
    return AgeCutoff.today().hides(player.consent, player.birth_year, player.birth_date)


def mask(name: str) -> str:
    """Returns `王**` whatever a Chinese name's length, or one initial of a Latin name."""
    if is_bare_name(name):
        return name
    first = next(filter(str.isalnum, name), "")
    if first and not is_chinese(first):
        return f"{first.upper()}."
    return f"{first}**"


def public_name(player: Player) -> str:
    return mask(player.name) if is_masked(player) else player.name


def public_players(ids: Iterable[int]) -> dict[int, PublicPlayer]:
    """Returns those players by primary key, in one query."""
    return {player.id: player for player in _as_public(_rows_by_id(ids))}


def public_player(number: str) -> PublicPlayer | None:
    """Returns the record with that very number, even if it was merged into another."""
    return next(_as_public(_rows_by_number(number)), None)


def named_player(player: Player) -> PublicPlayer:
    """Returns the public facts with the full name, for the family and whoever it shows them to."""
    return public_players([player.pk])[player.pk]._replace(name=player.name)


@PreparedQuery
def _rows_by_id(ids: Iterable[int]) -> QuerySet[Player, Any]:
    return _with_columns(Player.objects.filter(id__among=ids))


@PreparedQuery
def _rows_by_number(number: str) -> QuerySet[Player, Any]:
    return _with_columns(Player.objects.filter(number=number))


def _with_columns(players: QuerySet[Player]) -> QuerySet[Player, Any]:
    return players.values_list(
        "id",
        "number",
        "name",
        "sex",
        "birth_year",
        "birth_date",
        "title",
        "consent",
        "fide_id",
        "fmjd_id",
        "merged_into",
        "home__public_path",
    )


def _as_public(rows: list[Any]) -> Iterator[PublicPlayer]:
    cutoff = AgeCutoff.today()
    for row in rows:
        is_merged = row.merged_into is not None
        masked = is_merged or cutoff.hides(row.consent, row.birth_year, row.birth_date)
        yield PublicPlayer(
            id=row.id,
            number=row.number,
            name=mask(row.name) if masked else row.name,
            sex=row.sex,
            birth_year=row.birth_year,
            region=row.home__public_path,
            title=row.title,
            fide_id="" if masked else row.fide_id,
            fmjd_id="" if masked else row.fmjd_id,
            masked=masked,
            merged_into_id=row.merged_into,
        )
