"""Search results with their ratings on the latest lists, which help to tell namesakes apart."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.cache import caches

from common.db.bulk import fetch_rows
from players.edition import public_stamp
from players.models import Player
from players.privacy import PublicPlayer
from publication.sign_off import Publicity, publicity_of
from rating_engine import RULEBOOKS
from ratings.models import ListEntry, RatingList


class SearchHit(NamedTuple):
    player: PublicPlayer
    ratings: dict[str, int]  # By system.


def with_ratings(players: Sequence[PublicPlayer]) -> list[SearchHit]:
    if not players:
        return []
    lists = caches["pages"].get_or_set(f"latest-lists-{public_stamp()}", _latest_lists) or {}
    ids = [player.id for player in players]
    rows = ListEntry.objects.filter(rating_list__among=lists, player__among=ids).order_by("layer")
    listed = {
        (key, player): rating
        for key, player, rating in fetch_rows(rows.values_list("rating_list", "player", "rating"))
    }
    needs_homes = any(not lists[key][1].is_whole for key, _ in listed)
    homes = (
        dict(Player.objects.filter(pk__among=ids).values_list("pk", "home__path"))
        if needs_homes
        else {}
    )
    return [
        SearchHit(
            player,
            {
                system: rating
                for key, (system, publicity) in lists.items()
                if (rating := listed.get((key, player.id)))
                and publicity.shows(homes.get(player.id, ""), rating)
            },
        )
        for player in players
    ]


def _latest_lists() -> dict[int, tuple[str, Publicity]]:
    latest = {each.system: each for each in RatingList.objects.order_by("date")}
    signed = publicity_of(latest[system] for system in RULEBOOKS if system in latest)
    return {each.pk: (each.system, publicity) for each, publicity in signed.items()}
