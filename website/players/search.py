"""Search results with their ratings on the latest lists, which help to tell namesakes apart."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.cache import caches

from players.edition import public_stamp
from players.privacy.public import PublicPlayer
from publication.sign_off import Publicity, publicity_of
from rating_engine import RULEBOOKS
from ratings.models import RatingList
from ratings.storage.homes import entry_home
from ratings.storage.lists import entries_in_force


class SearchHit(NamedTuple):
    player: PublicPlayer
    ratings: dict[str, int]  # By system.


def add_latest_ratings(players: Sequence[PublicPlayer]) -> list[SearchHit]:
    """Returns the players, each with their public ratings on the latest lists."""
    if not players:
        return []
    latest_lists = caches["pages"].get_or_set(f"latest-lists-{public_stamp()}", _latest_lists) or {}
    found = entries_in_force().filter(
        rating_list__among=[rating_list.pk for rating_list in latest_lists],
        player__among=[player.id for player in players],
    )
    rows = list(found.values_list("rating_list", "player", entry_home("path"), "rating"))

    ratings: dict[int, dict[str, int]] = {player.id: {} for player in players}
    for rating_list, publicity in latest_lists.items():
        for list_id, player_id, home, rating in rows:
            if list_id == rating_list.pk and rating and publicity.shows(home, rating):
                ratings[player_id][rating_list.system] = rating
    return [SearchHit(player, ratings[player.id]) for player in players]


def _latest_lists() -> dict[RatingList, Publicity]:
    """Returns each system's latest list and how far it is public, in the order of the systems."""
    latest = {each.system: each for each in RatingList.objects.order_by("date")}
    return publicity_of(latest[system] for system in RULEBOOKS if system in latest)
