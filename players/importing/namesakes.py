"""An import's new rows, against those of the same name: nobody is registered twice by accident."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from common.findings import Severity, Text, text
from players import names
from players.models import Player, SearchKey
from players.search.index import WHOLE


class _Namesake(NamedTuple):
    number: str
    birth: str
    place: int | None  # Among the newcomers; None for a registered player.


def find_repeats(newcomers: Sequence[Player]) -> Iterator[tuple[int, Severity, Text]]:
    """Each newcomer, by his place among them, who may be in the register or in the file already."""
    writings = [names.writing(player.name) for player in newcomers]
    registered = _registered_as(newcomers)
    unnumbered = {
        writing for player, writing in zip(newcomers, writings, strict=True) if not player.number
    }
    in_file = defaultdict(list)
    for place, (player, writing) in enumerate(zip(newcomers, writings, strict=True)):
        if writing in unnumbered:
            in_file[writing, player.birth].append(_Namesake(player.number, player.birth, place))
    for place, (player, writing) in enumerate(zip(newcomers, writings, strict=True)):
        if player.number:
            doubt = (
                _doubt_with_number(player, registered[writing]) if writing in registered else None
            )
        else:
            twin = next(
                (each for each in in_file[writing, player.birth] if each.place != place), None
            )
            doubt = _doubt_without_number(player, registered.get(writing, []), twin is not None)
        if doubt:
            yield place, *doubt


def _registered_as(newcomers: Sequence[Player]) -> dict[str, list[_Namesake]]:
    registered = defaultdict(list)
    if Player.objects.exists():
        spellings = {player.name for player in newcomers}
        keys = {
            WHOLE + each
            for n in spellings
            for each in ([names.fold(n)] if names.is_chinese(n) else names.sounds(n))
        }
        columns = ("player__name", "player__number", "player__birth_date", "player__birth_year")
        for name, number, born, year in SearchKey.objects.filter(key__among=keys).values_list(
            *columns
        ):
            registered[names.writing(name)].append(_Namesake(number, str(born or year or ""), None))
    return registered


def _doubt_with_number(player: Player, registered: list[_Namesake]) -> tuple[Severity, Text] | None:
    bare = player.number.casefold().lstrip("0")
    for other in registered:
        if other.number.casefold().lstrip("0") == bare:
            return "error", text(
                "The register has this name as number %(id)s. Write the number just so, leading zeros included.",
                id=other.number,
            )
    if player.birth_date and (
        twin := next((each for each in registered if each.birth == player.birth), None)
    ):
        return "note", text(
            "Number %(id)s has the same name and birth date, and may be a duplicate.",
            id=twin.number,
        )
    return None


def _doubt_without_number(
    player: Player, registered: list[_Namesake], twice: bool
) -> tuple[Severity, Text] | None:
    birth = player.birth
    possible = [
        other
        for other in registered
        if other.birth.startswith(birth) or birth.startswith(other.birth)
    ]
    if same := next((other for other in possible if bool(other.birth) == bool(birth)), None):
        return "error", text(
            "Number %(id)s has this name and birth date. Give that number, or a new one if this is someone else.",
            id=same.number,
        )
    if twice and birth:
        return "error", text(
            "Another row has this name and birth date. Remove one, or give each a number."
        )
    if possible:
        return "note", text(
            "Number %(id)s has the same name, and may be a duplicate.", id=possible[0].number
        )
    return (
        ("note", text("Another row has the same name. They are registered as two players."))
        if twice
        else None
    )
