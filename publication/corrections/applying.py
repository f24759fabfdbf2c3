"""Previewing and applying a correction. A preview is the correction itself, rolled back, so the two cannot differ."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from common.db.bulk import collector_paused
from common.findings import Refusal, text
from players.edition import raise_edition
from publication.corrections import events, facts, merges, requests
from publication.corrections.inputs import Inputs, Subject
from publication.corrections.outcomes import CorrectionOutcome
from publication.models import Correction, Erratum
from ratings.replay.history import Progress, replay
from tournaments.models import as_json

EDITORS: dict[type, Callable[[Inputs, Any], Subject]] = {
    requests.Replace: events.replace,
    requests.Withdraw: events.withdraw,
    requests.FixFacts: facts.mend_facts,
    requests.FixOpening: facts.mend_opening,
    requests.Merge: merges.merge,
    requests.Unmerge: merges.unmerge,
}


class Applied(NamedTuple):
    correction: Correction
    outcome: CorrectionOutcome


class InputsMoved(Refusal):
    """The correction would no longer do what its preview showed."""

    def __init__(self, outcome: CorrectionOutcome) -> None:
        super().__init__(text("Something has changed since the preview. Please look at it again."))
        self.outcome = outcome


@transaction.atomic
def preview_correction(
    actor: Actor, request: requests.Request, progress: Progress | None = None
) -> CorrectionOutcome:
    outcome = apply_correction(actor, request, "preview", progress=progress).outcome
    transaction.set_rollback(True)
    return outcome


@transaction.atomic
@collector_paused()
def apply_correction(
    actor: Actor,
    request: requests.Request,
    reason: str,
    seen: str | None = None,
    progress: Progress | None = None,
) -> Applied:
    """`seen` is the token of the preview that the officer confirmed."""
    if not (reason := reason.strip()):
        raise Refusal(text("Give a reason."))
    inputs = Inputs(actor, reason)
    subject = EDITORS[type(request)](inputs, request)
    correction = Correction.objects.create(
        kind=str(request.__struct_config__.tag),
        tournament=subject.tournament,
        request_json=as_json(request),
        before_json=as_json(inputs.before),
        reason=reason,
        user=actor.user,
    )
    outcome = CorrectionOutcome(inputs=sha256(correction.before_json.encode()).hexdigest())
    for system in inputs.systems:
        replayed = replay(system, inputs.edits[system], inputs.openings[system], progress)
        Erratum.objects.bulk_create(
            Erratum(revision=each, correction=correction) for each, _ in replayed.revisions
        )
        outcome.add(system, replayed)
    if seen is not None and seen != outcome.token:
        raise InputsMoved(outcome)
    audit.record(
        actor,
        correction.kind,
        subject.summary,
        subject=subject.key,
        system=subject.tournament.system if subject.tournament else "",
        authority_path=subject.authority_path,
        reason=reason,
        correction=correction.pk,
        revisions=[f"{change.system}:{change.date}:{change.revision}" for change in outcome.lists],
    )
    raise_edition()
    return Applied(correction, outcome)
