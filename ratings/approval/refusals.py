"""A refusal of consent in a report reaches the register. Only an officer can take one back."""

from collections.abc import Mapping

from accounts.actors import Actor
from players.models import Player
from players.privacy.consent_log import log_consent_changes
from players.storing import EditedPlayer, apply_facts, lock_register, update_players
from ratings.models import Approval
from tournaments.entrants.identities import Identity, identities_of


def record_refusals(
    actor: Actor, identities: Mapping[int, Identity], replaced: Approval | None, reason: str
) -> None:
    """Masks each registered player who refuses in the report, whatever their home.

    A correction does not repeat the refusals of the version that it replaces, since consent may
    have been given since.
    """
    player_ids = _refusing(identities)
    if player_ids and replaced:
        player_ids -= _refusing(identities_of(replaced.submission))
    if not player_ids:
        return
    lock_register()
    edits = []
    for player in Player.objects.filter(pk__among=player_ids):
        changes = apply_facts(player, {"consent": Player.Consent.REFUSED.value})
        if changes:
            edits.append(EditedPlayer(player, changes))
    update_players(actor, edits, reason)
    log_consent_changes(actor, edits, how="report", reason=reason)


def _refusing(identities: Mapping[int, Identity]) -> set[int]:
    return {
        identity.player.pk
        for identity in identities.values()
        if identity.player and identity.entrant.consent == Player.Consent.REFUSED
    }
