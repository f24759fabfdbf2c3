"""Keeps each issued list's regions as they are when two authorities are merged (rules G21)."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Authority
from common.findings import Refusal, text
from players.models import Move, Player
from publication.sign_off import paths_up_from
from ratings.models import ListEntry, ListHome, RatingList
from ratings.storage.homes import entry_home, fix_homes


class EntryKey(NamedTuple):
    list_id: int
    player: int


def players_ever_in(*authorities: Authority) -> set[int]:
    """Returns the players who have or had a home in these authorities, or below them."""
    within = Q()
    for authority in authorities:
        within |= Q(pk=authority.pk) | Q(path__startswith=authority.path_below(""))
    homes = Authority.objects.filter(within)
    return {
        *Player.objects.filter(home__in=homes).values_list("pk", flat=True),
        *Move.objects.filter(old_home__in=homes).values_list("player", flat=True),
        *ListHome.objects.filter(home__in=homes).values_list("player", flat=True),
    }


@contextmanager
def regions_kept(dropped: Authority, kept: Authority, players: set[int]) -> Iterator[None]:
    """Wraps a merge, and afterwards puts back in its region each entry that it moved.

    The entries of a region that the merge ends have nowhere to stay. So the merge is refused,
    unless for their list it only gives that region another name.
    """
    is_between_siblings = dropped.parent_id == kept.parent_id and kept.public_path == kept.path
    before = _regions(players)
    yield
    authorities = dict(Authority.objects.values_list("path", "pk"))
    lists_with_kept = {
        entry.list_id for entry, region in before.items() if kept.path in paths_up_from(region)
    }
    homes = []
    changed_lists = set()
    for entry, region in _regions(players).items():
        if region == before[entry]:
            continue
        home = authorities.get(before[entry])
        if home:
            homes.append(
                ListHome(rating_list_id=entry.list_id, player_id=entry.player, home_id=home)
            )
        elif entry.list_id in lists_with_kept or not is_between_siblings:
            changed_lists.add(entry.list_id)
    if changed_lists:
        days = RatingList.objects.filter(pk__among=changed_lists).values_list("date", flat=True)
        message = text(
            "Merging would change the regional lists of %(dates)s, which keep their homes (rule "
            "G21). Transfer the players of %(path)s instead.",
            dates=", ".join(sorted({str(day) for day in days})),
            path=dropped.path,
        )
        raise Refusal(message)
    fix_homes(homes)


def _regions(players: set[int]) -> dict[EntryKey, str]:
    entries = ListEntry.objects.filter(
        rating_list__in=RatingList.objects.all(), player__among=players
    )
    rows = entries.values_list("rating_list", "player", entry_home("public_path"))
    return {EntryKey(list_id, player): region for list_id, player, region in rows}
