"""The errata that a player's page, an event's page and a certificate link to.

A link exists only where the erratum itself has a row for the player, so it tells nothing new.
"""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.urls import reverse

from common.db.prepared import PreparedQuery
from players.edition import once_per_edition
from players.models import Player
from publication.sign_off import publicity_of
from ratings.models import ListEntry, RatingList, Revision
from ratings.storage.homes import home_paths
from ratings.storage.lists import FIRST_LAYER, changes_by_revision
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


def errata_of_players(players: Collection[int], lists: Iterable[RatingList]) -> list[ErratumLink]:
    """Returns a link for each public change to these players' entries, latest first.

    The number of queries does not depend on the number of players, lists or revisions.
    """
    revised = _revised_lists().intersection(rating_list.pk for rating_list in lists)
    touched = {row.rating_list for row in _later_rows(revised, players)} if revised else set()
    if not touched:
        return []
    changed = changes_by_revision(players, RatingList.objects.filter(pk__among=touched))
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


@once_per_edition
def _revised_lists() -> set[int]:
    return set(Revision.objects.filter(number__gt=1).values_list("rating_list", flat=True))


@PreparedQuery
def _later_rows(list_ids: Collection[int], players: Collection[int]) -> QuerySet[ListEntry, Any]:
    rows = ListEntry.objects.filter(rating_list__among=list_ids, player__among=players)
    return rows.filter(layer__gt=FIRST_LAYER).values_list("rating_list")


def errata_caused_by(event: int) -> list[ErratumLink]:
    """Returns, for each correction of an event, the erratum of the first list that it revised."""
    first_revised: dict[int, ErratumLink] = {}
    for correction, system, day, number in _revisions_caused_by(event):
        first_revised.setdefault(correction, ErratumLink(system, day, number))
    return sorted(first_revised.values(), reverse=True)


@PreparedQuery
def _revisions_caused_by(event: int) -> QuerySet[Revision, Any]:
    revisions = Revision.objects.filter(erratum__correction__section=event)
    return revisions.order_by("rating_list__date").values_list(
        "erratum__correction", "rating_list__system", "rating_list__date", "number"
    )
