"""Finding the records that were merged into a kept one."""

from collections.abc import Iterable

from players.models import Player


def with_merged_ids(kept: Iterable[int]) -> dict[int, int]:
    """Returns the kept record's id, by its own id and by that of each record merged into it.

    It takes one query for each link of the longest chain of merges.
    """
    owners = {pk: pk for pk in kept}
    reached = dict(owners)
    while reached:
        links = Player.objects.filter(merged_into__among=reached).values_list("id", "merged_into")
        reached = {pk: owners[target] for pk, target in links if pk not in owners}
        owners |= reached
    return owners
