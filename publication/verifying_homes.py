"""Checks what the homes of issued entries are found from (rules G21).

Games do not give homes, so this checks that the moves, the register and the lists agree.
"""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import date, timedelta

from django.utils import timezone

from common.findings import Finding, text
from players.models import Move
from ratings.models import Revision
from ratings.storage.lists import FIRST_LAYER

# A move's time is taken before it commits, and a clock may be put back.
CLOCK_ALLOWANCE = timedelta(days=1)


def check_moves() -> Iterator[Finding]:
    """Yields an error for each move that does not end where the next begins, or at today's home."""
    homes: dict[int, int] = {}  # Going back in time.
    moves = Move.objects.order_by("-pk").values_list(
        "player", "player__number", "player__home", "old_home", "new_home", named=True
    )
    for move in moves.iterator():
        if move.new_home != homes.get(move.player, move.player__home):
            message = text("The recorded moves do not lead to the player's home.")
            yield Finding("error", "homes", message, text("Player %(id)s", id=move.player__number))
        homes[move.player] = move.old_home


def check_last_moves(system: str) -> Iterator[Finding]:
    """Yields an error for each list whose last move cannot be the last before its issue."""
    moves = Move.objects.order_by("pk").values_list("pk", "at")
    days = {key: timezone.localdate(at) for key, at in moves}
    keys = list(days)
    originals = Revision.objects.filter(rating_list__system=system, layer=FIRST_LAYER)
    rows = originals.order_by("rating_list__date").values_list(
        "rating_list__date", "rating_list__last_move", "issued_at"
    )
    earlier_last = 0
    for day, stored_last, issued_at in rows:
        last = stored_last or 0
        following = bisect_right(keys, last)
        # No list is issued before its date, so it must have every move from before that.
        lacks_a_move = following < len(keys) and days[keys[following]] < day - CLOCK_ALLOWANCE
        latest_day = timezone.localdate(issued_at) + CLOCK_ALLOWANCE
        has_unmade_move = last and days.get(last, date.max) > latest_day
        if last < earlier_last or lacks_a_move or has_unmade_move:
            message = text("Its homes are not those of the day on which it was issued.")
            where = text("%(system)s, list of %(date)s", system=system, date=day)
            yield Finding("error", "homes", message, where)
        earlier_last = last
