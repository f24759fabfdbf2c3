"""A guardian gives or withdraws consent through the family's link."""

from django.db import transaction
from django.utils import translation

from common.findings import text
from families.access import FAMILY, Family
from players.edition import raise_edition
from players.facts.cells import refuse_identity_card
from players.merged import kept_ids, with_merged_ids
from players.models import Change, GuardianConsent, Player
from players.privacy.consent_log import log_consent_changes
from players.storing import EditedPlayer, apply_facts, lock_register, update_players

WORDINGS = {
    Player.Consent.GIVEN.value: text(
        "Show the name. I am this player's guardian, or the player and at least 14. I agree that "
        "the office shows the player's full name and any FIDE or FMJD ID in public: on the "
        "player's page, in rating lists and results, and in their downloads. I can withdraw this "
        "here at any time."
    ),
    Player.Consent.REFUSED.value: text(
        "Mask the name. I am this player's guardian, or the player and at least 14. I do not agree "
        "that the office shows the player's full name in public, on earlier lists either. The "
        "player's number, results and ratings stay public."
    ),
}


def declarations_for(player: Player) -> list[GuardianConsent]:
    """Returns what guardians have declared for a player, the latest first."""
    declared = GuardianConsent.objects.filter(player__among=with_merged_ids(player.pk))
    return list(declared.select_related("card_printed_by").order_by("-pk"))


@transaction.atomic
def declare_consent(family: Family, consent: str, guardian: str, language: str) -> None:
    """Records a guardian's word, with its wording in the language in which it was shown."""
    refuse_identity_card(guardian)
    lock_register()
    link = family.link
    own_record = Player.objects.get(pk=link.player_id)
    kept = Player.objects.get(pk=kept_ids([link.player_id])[link.player_id])
    earlier = declarations_for(kept)
    is_repeat = earlier and earlier[0].consent == consent and earlier[0].guardian == guardian
    if is_repeat and kept.consent == consent:
        return

    change = _set_consent(kept, consent)
    if own_record != kept:
        _set_consent(own_record, consent)  # So that it holds if the merge is undone.
    is_given = consent == Player.Consent.GIVEN
    # If a merge proves wrong, this may have been the word of another child's guardian.
    rests_on_merge = own_record != kept or (link.joined and is_given)
    if rests_on_merge and change:
        Change.objects.filter(pk=change.pk).update(by_merge=True)
    if not rests_on_merge and not is_given:
        kept.changes.update(by_merge=False)  # No undoing of a merge may take the refusal back.

    with translation.override(language):
        wording = str(WORDINGS[consent])
    GuardianConsent.objects.create(
        player=own_record,
        consent=consent,
        guardian=guardian,
        wording=wording,
        card_printed_by=link.issued_by,
        by_coachs_card=link.by_coach,
        change=change,
    )
    raise_edition()


def _set_consent(player: Player, consent: str) -> Change | None:
    """Changes one record, and returns the line in its history if it was different."""
    changes = apply_facts(player, {"consent": consent})
    if not changes:
        return None
    edits = [EditedPlayer(player, changes)]
    update_players(FAMILY, edits, reason="")
    log_consent_changes(FAMILY, edits, how="family")
    return player.changes.latest("pk")
