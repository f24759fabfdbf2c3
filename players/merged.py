"""Following a merged record to the one that was kept."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from common.db.prepared import PreparedQuery
from players.models import Player


def kept_ids(ids: Iterable[int]) -> dict[int, int]:
    """Returns the id of each record's kept record, which is itself unless it was merged.

    It takes one query for each link of the longest chain of merges.
    """
    kept = {pk: pk for pk in ids}
    to_follow = set(kept)
    while to_follow:
        links = Player.objects.filter(id__among=to_follow).values_list("id", "merged_into")
        merged_into = {pk: target for pk, target in links if target is not None}
        kept = {pk: merged_into.get(reached, reached) for pk, reached in kept.items()}
        to_follow = set(merged_into.values())
    return kept


def kept_ids_by_record(kept: Iterable[int]) -> dict[int, int]:
    """Returns each kept record's id, by its own id and by that of each record merged into it.

    It takes one query for each link of the longest chain of merges.
    """
    owners = {pk: pk for pk in kept}
    reached = dict(owners)
    while reached:
        links = _merged_into(list(reached))
        reached = {row.id: owners[row.merged_into] for row in links if row.id not in owners}
        owners |= reached
    return owners


def with_merged_ids(kept_id: int) -> list[int]:
    """Returns a record's id, and then those of the records that were merged into it."""
    return list(kept_ids_by_record([kept_id]))


@PreparedQuery
def _merged_into(ids: list[int]) -> QuerySet[Player, Any]:
    merged = Player.objects.filter(merged_into__among=ids)
    return merged.order_by("id").values_list("id", "merged_into")


def players_by_id(ids: Iterable[int]) -> dict[int, Player]:
    """Returns those players, each with their `home`."""
    ids = set(ids)
    if not ids:
        return {}
    players = Player.objects.filter(id__among=ids).select_related("home")
    return {player.pk: player for player in players}


def kept_records(players: Iterable[Player]) -> dict[int, Player]:
    """Returns the kept record of each player who was merged, by the merged record's id."""
    kept = kept_ids(player.pk for player in players if player.merged_into_id)
    records = players_by_id(kept.values())
    return {pk: records[kept_id] for pk, kept_id in kept.items()}
