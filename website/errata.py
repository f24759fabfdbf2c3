"""The errata that a player's page, an event's page and a certificate link to.

A link exists only where the erratum itself has a row for the player, so it tells nothing new.
"""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.urls import reverse

from players.models import Player
from publication.sign_off import publicity_of
from ratings.models import RatingList, Revision
from ratings.storage.homes import home_paths
from ratings.storage.lists import changes_by_revision
from website.lists.history import signed_changes


class ErratumLink(NamedTuple):
    system: str
    date: date
    revision: int
    player_number: str = ""  # Whose row it opens at.

    @classmethod
    def to(cls, revision: Revision, player_number: str = "") -> "ErratumLink":
        rating_list = revision.rating_list
        return cls(rating_list.system, rating_list.date, revision.number, player_number)

    @property
    def address(self) -> str:
        page = reverse("lists:erratum", args=[self.system, self.date, self.revision])
        if not self.player_number:
            return page
        return f"{page}?{urlencode({'player': self.player_number})}#player"


def errata_of_players(players: Collection[int], lists: QuerySet[RatingList]) -> list[ErratumLink]:
    """Returns a link for each public change to these players' entries, latest first.

    The number of queries does not depend on the number of players, lists or revisions.
    """
    changed = changes_by_revision(players, lists)
    if not changed:
        return []
    publicity = publicity_of({revision.rating_list for revision in changed})
    homes = home_paths(publicity, players)
    numbers = dict(Player.objects.filter(pk__among=players).values_list("pk", "number"))
    links = []
    for revision, changes in changed.items():
        rating_list = revision.rating_list
        signed = signed_changes(changes, publicity[rating_list], homes[rating_list.pk])
        links += [ErratumLink.to(revision, numbers[player]) for player in signed]
    return sorted(links, reverse=True)


def errata_caused_by(event: int) -> list[ErratumLink]:
    """Returns, for each correction of an event, the erratum of the first list that it revised."""
    revisions = Revision.objects.filter(erratum__correction__section=event).defer("counts")
    first_revised: dict[int, ErratumLink] = {}
    for revision in revisions.select_related("rating_list", "erratum").order_by(
        "rating_list__date"
    ):
        first_revised.setdefault(revision.erratum.correction_id, ErratumLink.to(revision))
    return sorted(first_revised.values(), reverse=True)
