"""Takes a player who moves off the rosters that they leave behind."""

from collections.abc import Sequence

from accounts.models import Authority
from accounts.places.regions import is_within, province_of
from players.merged import kept_ids_by_record
from players.models import Move, RosterMember


def leave_rosters_behind(moves: Sequence[Move]) -> None:
    """The caller holds the register's lock."""
    by_player = {move.player_id: move for move in moves}
    kept = kept_ids_by_record(by_player)
    memberships = list(RosterMember.objects.filter(player__among=kept))
    if not memberships:
        return
    paths = dict(Authority.with_former.values_list("pk", "path"))
    ended = []
    for membership in memberships:
        move = by_player[kept[membership.player_id]]
        roster_path = paths[membership.authority_id]
        if _is_left_behind(roster_path, paths[move.old_home_id], paths[move.new_home_id]):
            ended.append(membership.pk)
    RosterMember.objects.filter(pk__among=ended).delete()


def _is_left_behind(roster_path: str, old_home: str, new_home: str) -> bool:
    if is_within(new_home, roster_path):
        return False
    if is_within(old_home, roster_path):
        return True
    # A family may choose any roster of its province, so that choice lasts while it is there.
    return not is_within(roster_path, province_of(new_home))
