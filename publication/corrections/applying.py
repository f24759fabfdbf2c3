"""Previews and applies a correction.

A preview is the correction itself, rolled back, so the two cannot differ.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from common.findings import Refusal, text
from players.edition import raise_edition
from publication.corrections import (
    adjustments,
    amendments,
    events,
    facts,
    merges,
    requests,
    suspensions,
    unmerging,
)
from publication.corrections.inputs import AuditSubject, HistoryEditor
from publication.corrections.outcomes import CorrectionOutcome, ListChange
from publication.models import Correction, Erratum
from ratings.replay.history import Progress, replay
from tournaments.models import as_json

# For each kind of request, the function that edits history's inputs.
HANDLERS: dict[type, Callable[[HistoryEditor, Any], AuditSubject]] = {
    requests.Replace: events.replace_event,
    requests.Withdraw: events.withdraw_event,
    requests.FixFacts: facts.correct_facts,
    requests.FixOpening: facts.correct_opening_entry,
    requests.Merge: merges.merge_records,
    requests.Unmerge: unmerging.undo_merge,
    requests.Suspend: suspensions.correct_ranks,
    requests.Annul: suspensions.annul_games,
    requests.Adjust: adjustments.adjust_list,
    requests.Amend: amendments.amend_rules,
}


class AppliedCorrection(NamedTuple):
    correction: Correction
    outcome: CorrectionOutcome


class PreviewOutdated(Refusal):
    """The correction would no longer do what its preview showed. `outcome` is what it would do."""

    def __init__(self, outcome: CorrectionOutcome) -> None:
        super().__init__(text("Something has changed since the preview. Please look at it again."))
        self.outcome = outcome


@transaction.atomic
def preview_correction(
    actor: Actor, request: requests.Request, progress: Progress | None = None
) -> CorrectionOutcome:
    """Returns what a correction would change, and changes nothing."""
    applied = apply_correction(actor, request, reason="preview", progress=progress, is_preview=True)
    transaction.set_rollback(True)
    return applied.outcome


@transaction.atomic
def apply_correction(
    actor: Actor,
    request: requests.Request,
    reason: str,
    seen: str | None = None,
    progress: Progress | None = None,
    *,
    is_preview: bool = False,
) -> AppliedCorrection:
    """Edits history as requested, and revises every list that this changes.

    `seen` is the token of the preview that the officer confirmed. Any other outcome is refused.
    With `is_preview` it may leave the lists unwritten, so the caller must roll back.
    """
    reason = reason.strip()
    if not reason:
        raise Refusal(text("Give a reason."))
    editor = HistoryEditor(actor, reason, progress, is_preview=is_preview)
    handler = HANDLERS[type(request)]
    subject = handler(editor, request)
    correction = Correction.objects.create(
        kind=str(request.__struct_config__.tag),
        section=subject.section,
        request_json=as_json(request),
        before_json=as_json(editor.replaced),
        reason=reason,
        user=actor.user,
    )
    outcome = _revise_lists(editor, correction)
    if seen is not None and seen != outcome.token:
        raise PreviewOutdated(outcome)
    audit.record(
        actor,
        correction.kind,
        subject.summary,
        subject=subject.key,
        system=subject.system,
        authority_path=subject.authority_path,
        reason=reason,
        correction=correction.pk,
        revisions=[f"{change.system}:{change.date}:{change.revision}" for change in outcome.lists],
    )
    raise_edition()
    return AppliedCorrection(correction, outcome)


def _revise_lists(editor: HistoryEditor, correction: Correction) -> CorrectionOutcome:
    """Replays each system that was edited, and gives each new revision its erratum."""
    outcome = CorrectionOutcome(inputs=sha256(correction.before_json.encode()).hexdigest())
    outcome.consents = editor.consents
    outcome.overruled = editor.overruled
    outcome.moved = editor.moved
    outcome.coming = editor.coming
    replayed = dict(editor.replayed)
    for system in editor.edited_systems:
        replayed[system] = replay(
            system,
            edits=editor.edited_events[system],
            opening=editor.opening_changes[system],
            progress=editor.progress,
            adjusted=editor.replaced.adjustments.get(system),
        )
    for system, changes in replayed.items():
        if not editor.is_preview:
            Erratum.objects.bulk_create(
                Erratum(revision=revised.revision, correction=correction)
                for revised in changes.lists
            )
        outcome.add(system, changes)
    # Last, since the replay has already put right the rank of each entry that it changed.
    for player in editor.to_rerank:
        for revision in suspensions.rerank(editor.actor, player):
            Erratum.objects.create(revision=revision, correction=correction)
            revised = revision.rating_list
            outcome.lists.append(ListChange(revised.system, revised.date, revision.number, []))
    return outcome
