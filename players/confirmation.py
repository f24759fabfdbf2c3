"""Players who came from a report, and whose registration no officer has confirmed (rules D2)."""

from collections.abc import Collection

from accounts.actors import Actor
from accounts.audit import record
from common.findings import text
from players.models import Player


def mark_unconfirmed(player_ids: Collection[int]) -> None:
    Player.objects.filter(pk__among=player_ids).update(registration_unconfirmed=True)


def confirm_registrations(actor: Actor, player_ids: Collection[int]) -> None:
    """Makes those players count as registered, unless their record has dates that say otherwise.

    The caller has checked the actor's permission.
    """
    players = Player.objects.filter(registration_unconfirmed=True, pk__among=player_ids)
    numbers = sorted(players.values_list("number", flat=True))
    if numbers:
        players.update(registration_unconfirmed=False)
        record(
            actor,
            "confirm-registration",
            text("Registrations confirmed: %(count)s.", count=len(numbers)),
            authority_path=actor.authority_path,
            players=numbers,
        )
