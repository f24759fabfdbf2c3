"""Compares an import's new players with their namesakes, so that nobody is registered twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from common.findings import Severity, Text, text
from players import names
from players.matching.details import bare_id, one_extends_other
from players.models import Player, SearchKey, format_birth
from players.new_player import NewPlayer
from players.search.index import WHOLE_NAME


class NamesakeDoubt(NamedTuple):
    """Why a newcomer may be in the register, or in the file, already."""

    severity: Severity
    message: Text


class _Namesake(NamedTuple):
    number: str
    birth: str
    fide_id: str


class Namesakes:
    """Who shares a name with each of a file's newcomers, in the register or in the file."""

    def __init__(self, newcomers: Sequence[NewPlayer], has_unnumbered: bool) -> None:
        self._registered = _registered_namesakes(player.name for player in newcomers)
        self._rows_in_file: Counter[tuple[str, str]] = Counter()
        if has_unnumbered:
            self._rows_in_file.update(
                (names.spelling_key(player.name), player.birth) for player in newcomers
            )

    def check(self, player: NewPlayer, is_confirmed: bool) -> NamesakeDoubt | None:
        """`is_confirmed` says that an officer has seen their namesakes, and found them new."""
        if player.number and not self._registered:
            return None
        spelling = names.spelling_key(player.name)
        namesakes = [] if is_confirmed else self._registered.get(spelling, [])
        if player.number:
            return _check_numbered(player, namesakes)
        is_repeated = self._rows_in_file[spelling, player.birth] > 1
        return _check_unnumbered(player, namesakes, is_repeated)


def _registered_namesakes(new_names: Iterable[str]) -> dict[str, list[_Namesake]]:
    """Returns the registered players who may have one of those names, by `spelling_key`."""
    if not Player.objects.exists():
        return {}
    keys = set()
    for name in new_names:
        forms = {names.fold(name)} if names.is_chinese(name) else names.sounds(name)
        keys |= {WHOLE_NAME + form for form in forms}
    rows = SearchKey.objects.filter(key__among=keys).values_list(
        "player__name",
        "player__number",
        "player__birth_date",
        "player__birth_year",
        "player__fide_id",
    )
    registered = defaultdict(list)
    for name, number, birth_date, birth_year, fide_id in rows:
        namesake = _Namesake(
            number=number, birth=format_birth(birth_date, birth_year), fide_id=fide_id
        )
        registered[names.spelling_key(name)].append(namesake)
    return registered


def _check_numbered(player: NewPlayer, namesakes: list[_Namesake]) -> NamesakeDoubt | None:
    for other in namesakes:
        if _bare_number(other.number) == _bare_number(player.number):
            message = text(
                "The register has this name as number %(id)s. "
                "Write the number just so, leading zeros included.",
                id=other.number,
            )
            return NamesakeDoubt("error", message)
        if other.fide_id and bare_id(other.fide_id) == bare_id(player.number):
            message = text(
                "Number %(id)s has this name, and this number as their FIDE ID. "
                "Read the column as fide_id.",
                id=other.number,
            )
            return NamesakeDoubt("error", message)
    for other in namesakes:
        if player.birth_date and other.birth == player.birth:
            message = text(
                "Number %(id)s has the same name and birth date, and may be a duplicate.",
                id=other.number,
            )
            return NamesakeDoubt("note", message)
    return None


def _bare_number(number: str) -> str:
    return number.casefold().lstrip("0")


def _check_unnumbered(
    player: NewPlayer, namesakes: list[_Namesake], is_repeated: bool
) -> NamesakeDoubt | None:
    """`is_repeated` says that another row of the file has the same name and birth."""
    possible = [other for other in namesakes if one_extends_other(other.birth, player.birth)]
    for other in possible:
        # If only one of the two has a birth, that is too little to refuse the row.
        if bool(other.birth) == bool(player.birth):
            message = text(
                "Number %(id)s has this name and birth date. "
                "Give that number, or a new one if this is someone else.",
                id=other.number,
            )
            return NamesakeDoubt("error", message)
    if is_repeated and player.birth:
        message = text(
            "Another row has this name and birth date. Remove one, or give each a number."
        )
        return NamesakeDoubt("error", message)
    if possible:
        message = text(
            "Number %(id)s has the same name, and may be a duplicate.", id=possible[0].number
        )
        return NamesakeDoubt("note", message)
    if is_repeated:
        message = text("Another row has the same name. They are registered as two players.")
        return NamesakeDoubt("note", message)
    return None
