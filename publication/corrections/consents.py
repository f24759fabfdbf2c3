"""What a merge, and its undoing, do to the kept record's consent."""

from itertools import takewhile
from operator import attrgetter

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
    """Takes back the changes of consent that came by a merge, once no merged record refuses.

    Whatever has been recorded for the kept record itself since then stands.
    """
    if Player.objects.filter(merged_into=keep, consent=REFUSED).exists():
        return
    latest_first = keep.changes.filter(facts__has_key="consent").order_by("-pk")
    by_merge = list(takewhile(attrgetter("by_merge"), latest_first))
    if not by_merge:
        return
    before_merge, _after = by_merge[-1].facts["consent"]
    if before_merge != keep.consent:
        _set_consent(editor, keep, before_merge, how="unmerge")


def _set_consent(editor: HistoryEditor, player: Player, consent: str, how: How) -> None:
    set_consent(editor.actor, [player.number], consent, editor.reason, how=how)
    editor.consents.append(CorrectedConsent(player.number, before=player.consent, after=consent))
