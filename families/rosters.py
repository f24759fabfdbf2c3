"""A family's word that a club's coaches may see its child, and the end of it."""

from django.db import transaction
from django.db.models import Q

from accounts.places.regions import province_of
from common.findings import Refusal, text
from families.access import FAMILY, Family
from players.models import Player
from players.rosters.editing import store_joining, store_leaving
from players.rosters.reading import CoachedRoster, coached_rosters, roster_of, rosters_with
from players.storing import lock_register


def rosters_open_to(player: Player) -> list[CoachedRoster]:
    """Returns the rosters that have a coach, in the player's province or at the national office."""
    province = province_of(player.home.path)
    if not province:
        return coached_rosters(Q())
    below = Q(authority__path__startswith=f"{province}/")
    return coached_rosters(Q(authority__path__in=["", province]) | below)


@transaction.atomic
def join_roster(family: Family, key: str) -> None:
    lock_register()
    offered = {each.roster.key: each.roster for each in rosters_open_to(family.player)}
    if key not in offered:
        raise Refusal(text("Choose a school or club from the list."))
    # Or a coach who kept the card's address could undo the family's leaving.
    printer = family.link.issued_by
    printers_roster = roster_of(printer) if printer else None
    if printers_roster and printers_roster.key == key:
        raise Refusal(
            text(
                "A coach of this roster printed your card, so it cannot be used to join. "
                "Ask the rating officer to add the player."
            )
        )
    store_joining(FAMILY, offered[key], [family.player])


@transaction.atomic
def leave_roster(family: Family, key: str) -> None:
    """Takes the player off a roster. It does nothing if they have left already."""
    lock_register()
    for coached in rosters_with(family.player):
        if coached.roster.key == key:
            store_leaving(FAMILY, coached.roster, [family.player])
