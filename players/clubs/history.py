"""A player's schools and clubs over time, from the register's files and from approved events.

Rows stay with the record that they were made for, and are read through its merges. So undoing a
merge needs no change here.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import Max, Min
from django.utils import timezone

from accounts.actors import Actor
from common.db.bulk import insert_rows
from players.clubs.directory import spelling_ids
from players.merged import kept_ids_by_record, with_merged_ids
from players.models import Appearance, Player
from players.privacy.disclosure import keeps_record


class ClubPeriod(NamedTuple):
    """The first and last days on which a player is known to have been at a school or club."""

    club: str
    first: date
    last: date
    club_id: int


def record_clubs(clubs: Mapping[int, str]) -> None:
    """Notes that those players, by id, are at those clubs today. The register is locked."""
    if not clubs:
        return
    ids = spelling_ids(clubs.values())
    today = timezone.localdate().isoformat()
    rows = [(player, ids[club], today, today) for player, club in clubs.items()]
    insert_rows(Appearance, ("player_id", "spelling_id", "start", "end"), rows)


def latest_clubs(player_ids: Iterable[int]) -> dict[int, str]:
    """Returns the latest club of each player who has one, as it was spelled. It is private."""
    owners = kept_ids_by_record(player_ids)
    rows = Appearance.objects.filter(player__among=owners).exclude(spelling=None)
    oldest_first = rows.order_by("end", "id").values_list("player", "spelling__text")
    return {owners[player]: club for player, club in oldest_first}


def club_history(actor: Actor, player: Player) -> list[ClubPeriod]:
    """Returns the player's clubs, the latest first. Only the player's own officers get any."""
    if not keeps_record(actor, player):
        return []
    rows = Appearance.objects.filter(player__among=with_merged_ids(player.pk))
    by_club = rows.exclude(spelling=None).values("spelling__club", "spelling__club__name")
    periods = by_club.annotate(first=Min("start"), last=Max("end")).order_by("-last", "-first")
    fields = ("spelling__club__name", "first", "last", "spelling__club")
    return [ClubPeriod(*period) for period in periods.values_list(*fields)]
