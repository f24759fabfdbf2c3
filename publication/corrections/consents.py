"""What a merge, and its undoing, do to the kept record's consent."""

from players.models import Change, Player
from players.privacy.consent_log import How
from players.register import set_consent
from publication.corrections.inputs import HistoryEditor
from publication.corrections.outcomes import CorrectedConsent

REFUSED = Player.Consent.REFUSED.value


def carry_refusal(editor: HistoryEditor, *, keep: Player, drop: Player) -> None:
    """Gives the kept record the other one's refusal, which is the person's whichever holds it."""
    if drop.consent != REFUSED or keep.consent == REFUSED:
        return
    _set_consent(editor, keep, REFUSED, how="merge")
    Change.objects.filter(pk=keep.changes.latest("pk").pk).update(by_merge=True)


def restore_consent(editor: HistoryEditor, keep: Player) -> None:
    """Takes back a refusal that a merge brought, once no merged record refuses.

    Whatever has been recorded since the merge stands.
    """
    latest = keep.changes.filter(facts__has_key="consent").order_by("pk").last()
    still_refused = Player.objects.filter(merged_into=keep, consent=REFUSED).exists()
    if latest and latest.by_merge and not still_refused:
        before_merge, _refusal = latest.facts["consent"]
        _set_consent(editor, keep, before_merge, how="unmerge")


def _set_consent(editor: HistoryEditor, player: Player, consent: str, how: How) -> None:
    set_consent(editor.actor, [player.number], consent, editor.reason, how=how)
    editor.consents.append(CorrectedConsent(player.number, before=player.consent, after=consent))
