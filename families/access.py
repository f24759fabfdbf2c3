"""What a family's link opens, also after its record has been merged or split.

A merge is an officer's word that two records are one person, so the links of both then open the
kept record. Undoing it gives each link its own record back. A link that was made in between may be
in either family's hands, so it stops working.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils import timezone

from accounts.actors import Actor
from accounts.tokens import digest_of
from families.models import FamilyLink
from players.merged import kept_ids, kept_ids_by_record, players_by_id
from players.models import Player

# Who acts through a link. It has no permission: holding the link is the permission.
FAMILY = Actor(user=None, via="family", is_officer=False, permissions=frozenset())


class Family(NamedTuple):
    """A working link, and the record that it opens today."""

    link: FamilyLink
    player: Player


def open_link(secret: str) -> Family | None:
    """Returns what a link opens, and notes the first time that it is used."""
    families = families_of(FamilyLink.objects.filter(digest=digest_of(secret)))
    if not families:
        return None
    [family] = families
    if family.link.opened_at is None:
        FamilyLink.objects.filter(pk=family.link.pk).update(opened_at=timezone.now())
    return family


def families_of(links: Iterable[FamilyLink]) -> list[Family]:
    """Returns those of the links that still work, each with its player."""
    links = list(links)
    kept = kept_ids(record for link in links for record in (link.player_id, *link.joined))
    players = players_by_id(kept[link.player_id] for link in links)
    return [
        Family(link, players[kept[link.player_id]])
        for link in links
        if all(kept[record] == kept[link.player_id] for record in link.joined)
    ]


def working_links(players: Iterable[Player]) -> list[Family]:
    """Returns the links that open those players' records, oldest first."""
    records = kept_ids_by_record(player.pk for player in players)
    links = FamilyLink.objects.filter(player__among=records).select_related("issued_by")
    return families_of(links.order_by("pk"))
