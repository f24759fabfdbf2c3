"""Search results with their ratings on the latest lists, which help to tell namesakes apart."""

from collections.abc import Sequence
from typing import NamedTuple

from players.edition import once_per_edition
from players.privacy.public import PublicPlayer
from publication.disclosure import ratings_with_homes
from publication.sign_off import Publicity, publicity_of
from rating_engine import RULEBOOKS
from ratings.models import RatingList
from ratings.systems import shared_calendar


class SearchHit(NamedTuple):
    player: PublicPlayer
    ratings: dict[str, int]  # By system.


def add_latest_ratings(players: Sequence[PublicPlayer]) -> list[SearchHit]:
    """Returns the players, each with their public ratings on the latest lists."""
    if not players:
        return []
    latest_lists = _latest_lists()
    list_ids = [rating_list.pk for rating_list in latest_lists]
    rows = ratings_with_homes(list_ids, [player.id for player in players])

    ratings: dict[int, dict[str, int]] = {player.id: {} for player in players}
    for rating_list, publicity in latest_lists.items():
        for list_id, player_id, home, rating in rows:
            if list_id == rating_list.pk and rating and publicity.shows(home, rating):
                ratings[player_id][rating_list.system] = rating
    return [SearchHit(player, ratings[player.id]) for player in players]


@once_per_edition
def _latest_lists() -> dict[RatingList, Publicity]:
    """Returns each system's latest list and how far it is public, in the order of the systems."""
    calendars = map(shared_calendar, RULEBOOKS)
    return publicity_of(calendar.latest for calendar in calendars if calendar.latest)
