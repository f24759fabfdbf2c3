"""A correction from the desk runs as two Celery jobs, its preview and then itself, since a replay can be long."""

from datetime import timedelta
from functools import partial

import msgspec
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from common.findings import Finding, Refusal, Text, text
from common.tasks.app import app, queue
from publication.corrections.applying import InputsMoved, apply_correction, preview_correction
from publication.corrections.outcomes import CorrectionOutcome
from publication.corrections.requests import Request, decode_request
from publication.models import CorrectionJob
from tournaments.models import as_json

State = CorrectionJob.State
RUNNING = (State.PREVIEWING, State.APPLYING)
STRANDED_AFTER = timedelta(minutes=1)


@transaction.atomic
def start_job(actor: Actor, request: Request, reason: str) -> CorrectionJob:
    actor.require_officer(path=actor.authority_path)
    if not reason.strip():
        raise Refusal(text("Give a reason."))
    assert actor.user is not None
    job = CorrectionJob.objects.create(
        user=actor.user, request_json=as_json(request), reason=reason
    )
    queue(run_job, job.pk)
    return job


@transaction.atomic
def confirm_job(actor: Actor, job: CorrectionJob, seen: str) -> None:
    """`seen` is the token of the outcome on the officer's screen."""
    if job.user != actor.user:
        raise PermissionDenied
    outcome = outcome_of(job)
    waiting = CorrectionJob.objects.filter(
        pk=job.pk, state=State.PREVIEWED, outcome_json=job.outcome_json
    )
    if not (
        outcome
        and outcome.token == seen
        and waiting.update(state=State.APPLYING, queued_at=timezone.now())
    ):
        raise Refusal(text("Something has changed since the preview. Please look at it again."))
    queue(run_job, job.pk)


def outcome_of(job: CorrectionJob) -> CorrectionOutcome | None:
    return (
        msgspec.json.decode(job.outcome_json, type=CorrectionOutcome) if job.outcome_json else None
    )


def refusal_of(job: CorrectionJob) -> Refusal | None:
    if not job.refusal_json:
        return None
    return Refusal(*msgspec.json.decode(job.refusal_json, type=tuple[Text, list[Finding]]))


def progress_of(job: CorrectionJob) -> tuple[int, int] | None:
    """Lists replayed, and lists in all. It is kept outside the database, where it shows before the commit."""
    return cache.get(_progress_key(job))


def stranded_jobs() -> list[int]:
    """Those whose message was lost with a process or with Redis."""
    stranded = CorrectionJob.objects.filter(
        state__in=RUNNING, queued_at__lt=timezone.now() - STRANDED_AFTER
    )
    return list(stranded.values_list("pk", flat=True))


@app.task
@transaction.atomic
def run_job(job_id: int) -> None:
    """The job's row is locked and changes with the correction, so running it twice applies it once."""
    job = CorrectionJob.objects.select_for_update().filter(pk=job_id, state__in=RUNNING).first()
    if job is None:
        return
    try:
        _advance(job)
    except InputsMoved as moved:
        job.state, job.outcome_json, job.asked_again = State.PREVIEWED, as_json(moved.outcome), True
    except Refusal as refusal:
        job.state, job.refusal_json = State.REFUSED, as_json((refusal.message, refusal.findings))
    except PermissionDenied:
        cause = text("This needs a rating officer of that authority and system.")
        job.state, job.refusal_json = State.REFUSED, as_json((cause, []))
    job.save()


def _advance(job: CorrectionJob) -> None:
    if not job.user.is_active:
        raise PermissionDenied
    actor, request = Actor.of(job.user), decode_request(job.request_json)
    progress = partial(_note_progress, _progress_key(job))
    if job.state == State.APPLYING and (seen := outcome_of(job)):
        job.correction = apply_correction(
            actor, request, job.reason, seen.token, progress
        ).correction
        job.state = State.APPLIED
    else:
        job.outcome_json = as_json(preview_correction(actor, request, progress))
        job.state = State.PREVIEWED


def _progress_key(job: CorrectionJob) -> str:
    return f"correction:{job.pk}:{job.state}"


def _note_progress(key: str, done: int, total: int) -> None:
    cache.set(key, (done, total), timeout=3600)
