"""The home that each entry of an issued list belongs to (rules G21).

A list stores only the key of the last move before it was issued. An entry's home is the one that
its player's next move left or, if there has been none, today's. A `ListHome` overrides both.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.db.models import BigIntegerField, CharField, F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from players.models import Move
from ratings.models import ListEntry, ListHome, RatingList


def entry_home(field: str) -> Coalesce:
    """Returns a field of each entry's home, such as `path`, for a query of `ListEntry`."""
    of_player = {"player": OuterRef("player")}
    fixed = ListHome.objects.filter(rating_list=OuterRef("rating_list"), **of_player)
    issued_after = Coalesce(OuterRef("rating_list__last_move"), 0)
    moves_since = Move.objects.filter(pk__gt=issued_after, **of_player).order_by("pk")
    return Coalesce(
        Subquery(fixed.values(f"home__{field}")),
        Subquery(moves_since.values(f"old_home__{field}")[:1]),
        F(f"player__home__{field}"),
        output_field=BigIntegerField() if field == "id" else CharField(),
    )


def home_paths(
    lists: Iterable[RatingList], players: Collection[int]
) -> Mapping[int, Mapping[int, str]]:
    """Returns the paths of these players' homes, by the list's id and then by player."""
    entries = ListEntry.objects.filter(
        rating_list__among=[rating_list.pk for rating_list in lists], player__among=players
    )
    paths: dict[int, dict[int, str]] = defaultdict(dict)
    for list_id, player, path in entries.values_list("rating_list", "player", entry_home("path")):
        paths[list_id][player] = path
    return paths


def former_homes(rating_list: RatingList) -> dict[int, int]:
    """Returns, by player, the homes on a list that may not be today's. It reads no entries."""
    moves_since = Move.objects.filter(pk__gt=rating_list.last_move or 0)
    # Latest first, so that each player's earliest move is the one that stays.
    moved = dict(moves_since.order_by("-pk").values_list("player", "old_home"))
    fixed = ListHome.objects.filter(rating_list=rating_list)
    return moved | dict(fixed.values_list("player", "home"))


def fix_homes(homes: Iterable[ListHome]) -> None:
    """Gives entries these homes, whatever their players' moves say."""
    ListHome.objects.bulk_create(
        homes,
        update_conflicts=True,
        unique_fields=["rating_list", "player"],
        update_fields=["home"],
    )
