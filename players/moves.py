"""The record of changes of home, from which each issued list finds its own (rules G21)."""

from collections.abc import Sequence

from django.db.models import Max

from players.models import Move, Transfer
from players.rosters.moving import leave_rosters_behind


def record_moves(moves: Sequence[Move]) -> None:
    """Stores the moves, and ends the transfers and places on rosters that they overtake.

    Hold the register's lock.
    """
    if not moves:
        return
    Move.objects.bulk_create(moves)
    overtaken = Transfer.objects.filter(
        player__among=[move.player_id for move in moves], state__in=Transfer.OPEN_STATES
    )
    overtaken.update(state=Transfer.State.CANCELLED)
    leave_rosters_behind(moves)


def last_move() -> int | None:
    """Returns the latest move's key. The register's lock gives later moves higher ones."""
    latest: int | None = Move.objects.aggregate(latest=Max("pk"))["latest"]
    return latest
