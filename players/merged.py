"""Following a merged record to the one that was kept."""

from collections.abc import Iterable

from players.models import Player


def kept_ids(ids: Iterable[int]) -> dict[int, int]:
    """Each id's kept record, which is itself unless it was merged. One query for each link of the longest chain."""
    kept = {pk: pk for pk in ids}
    ahead = set(kept)
    while ahead:
        merged = Player.objects.filter(id__among=ahead).values_list("id", "merged_into")
        steps = {pk: into for pk, into in merged if into is not None}
        kept = {pk: steps.get(reached, reached) for pk, reached in kept.items()}
        ahead = set(steps.values())
    return kept


def players_by_id(ids: Iterable[int]) -> dict[int, Player]:
    """With their `home`."""
    ids = set(ids)
    return (
        {
            player.pk: player
            for player in Player.objects.filter(id__among=ids).select_related("home")
        }
        if ids
        else {}
    )


def kept_records(players: Iterable[Player]) -> dict[int, Player]:
    """For each of those who were merged, by his id, the record that was kept."""
    kept = kept_ids(player.pk for player in players if player.merged_into_id)
    records = players_by_id(kept.values())
    return {pk: records[into] for pk, into in kept.items()}
